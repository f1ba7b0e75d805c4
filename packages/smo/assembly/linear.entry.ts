export { accumulate, norms, outer, products, squares, sweep } from './linear';
