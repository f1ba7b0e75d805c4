export { accumulate, norms, outer, products, sweep } from './linear';
