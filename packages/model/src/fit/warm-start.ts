import { stateOf, type Model } from '../fitted/model.js';
import type { Dual } from '../fitted/state.js';
import { REST, sidesOf, type ModelType } from '../problem/kinds.js';
import type { Label } from '../problem/labels.js';
import type { Task } from '../problem/tasks.js';

/** For each task, the coefficients that an earlier model gave the same rows and classes. */
export function warmCoefficients(
  model: Model<never>,
  type: ModelType,
  classes: readonly Label[] | undefined,
): (task: Task) => Float64Array | undefined {
  const state = stateOf(model, 'warmStart');
  if (state.type !== type) {
    throw new RangeError(`warmStart is a model of type ${state.type}, and this fit is ${type}`);
  }
  if (state.machines.some((machine) => !machine.dual)) {
    throw new RangeError(
      'warmStart needs a model that knows its training rows; imported and loaded linear models do not',
    );
  }
  const sides = sidesOf(state.classes?.length ?? 0, state.multiclass);
  const duals = new Map(
    state.machines.map(({ dual }, at) => [keyOf(sides[at], state.classes), dual!]),
  );

  return (task) => {
    const dual = duals.get(keyOf(task.sides, classes));
    return dual && spreadOver(task.rows, dual);
  };
}

/** Names a machine by its labels, which stay the same when other classes come or go. */
export function keyOf(sides: readonly number[] = [], labels: readonly Label[] = []): string {
  return JSON.stringify(sides.map((side) => (side === REST ? null : labels[side])));
}

/** A coefficient for each of `rows`, from those that `known` has. Both lists are ascending. */
export function spreadOver(rows: Int32Array, known: Pick<Dual, 'rows' | 'coef'>): Float64Array {
  const coef = new Float64Array(rows.length);
  for (let at = 0, next = 0; at < coef.length; at++) {
    while (known.rows[next] < rows[at]) next++;
    if (known.rows[next] === rows[at]) coef[at] = known.coef[next];
  }
  return coef;
}
