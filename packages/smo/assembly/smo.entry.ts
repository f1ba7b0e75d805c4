export { climb } from './climb';
export { addRows, gatherRows } from './rows';
export { offer, scan } from './survey';
