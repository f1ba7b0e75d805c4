export { fillPanel } from './panel';
export { blend, fillStored_f32, reduce } from './rows';
export { invert, packPanel } from './pack';
export { fillBinary_f32, packBinary } from './binary';
export { listDense, listPairs_f32, listSparse } from './listing';
