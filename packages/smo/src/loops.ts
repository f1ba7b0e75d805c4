import type { Workspace } from '@svm/kernels/runtime';
import program from './embedded/smo.generated.js';

export { program };

/** This package's loops, for passes too short to share. Nothing where there is no WebAssembly. */
export function directLoops(workspace: Workspace): ReturnType<Workspace['loops']> | undefined {
  return workspace.simd ? workspace.loops(program) : undefined;
}
