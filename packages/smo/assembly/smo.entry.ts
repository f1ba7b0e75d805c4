export { climb } from './climb';
export { addRows, gatherRows } from './rows';
