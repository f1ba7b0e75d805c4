export { fillPanel } from './panel';
export { blend, fillStored, reduce } from './rows';
export { fillWide } from './wide';
export { invert, packPanel } from './pack';
