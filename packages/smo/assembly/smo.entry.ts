export { climb } from './climb';
export { addRows, copyBlock } from './rows';
export { offer, scan } from './survey';
