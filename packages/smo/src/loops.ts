import type { Floats } from '@svm/kernels';
import type { Steps, Workspace } from '@svm/kernels/runtime';
import program from './embedded/smo.generated.js';

/** Runs the float32 or float64 build of one of this package's loops, as `values` calls for. */
export function runLoop(
  workspace: Workspace,
  name: string,
  values: Floats,
  tasks: number,
  args: number[],
  costNs: number,
): Steps {
  return workspace.run(program, `${name}_f${values.BYTES_PER_ELEMENT * 8}`, tasks, args, costNs);
}

/** This package's loops, for passes too short to share. Nothing where there is no WebAssembly. */
export function directLoops(workspace: Workspace): ReturnType<Workspace['loops']> | undefined {
  return workspace.simd ? workspace.loops(program) : undefined;
}
