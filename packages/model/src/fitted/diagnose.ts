import type { Data } from '@svm/kernels';
import { drain } from '@svm/kernels/runtime';
import { isRegressor, REST, sidesOf } from '../problem/kinds.js';
import { checkLength, show, toNumbers, type Label } from '../problem/labels.js';
import type { Prepare } from './evaluator.js';
import { normsOf } from './machines.js';
import type { ModelState } from './state.js';

/** `zero`: α = 0, clear of the margin. `free`: 0 < α < C, on it. `bound`: α = C, on or past it. */
export type KktCase = 'zero' | 'free' | 'bound';

/** One training row in one machine, measured in float64. */
export interface Diagnosis {
  readonly row: number;
  /** The position in `machines`. */
  readonly machine: number;
  /** f(x). */
  readonly decision: number;
  /** |coef|. Absent in an imported model and in a loaded linear one, whose case goes by the margin. */
  readonly alpha?: number;
  /** ξ: how far the row is past its margin, its tube or the one-class boundary. */
  readonly slack: number;
  /** y f(x); f(x) for one-class; ε − |y − f(x)| in regression. */
  readonly functionalMargin: number;
  /** The functional margin over ‖w‖. */
  readonly geometricMargin: number;
  readonly kkt: KktCase;
  /** How far the row is from the condition of its case; 0 at the exact optimum. */
  readonly violation: number;
}

/** Every row in every machine that it took part in, by machine and then by row. */
export function diagnose<Item>(
  state: ModelState<Item>,
  prepare: Prepare,
  data: Data<Item>,
  given: ArrayLike<Label> | undefined,
): Diagnosis[] {
  const { type, classes, machines, training } = state;
  if (training && data.rows !== training.rows) {
    throw new RangeError(
      `diagnose() needs the ${training.rows} training rows, but X has ${data.rows}`,
    );
  }
  const y = classes
    ? classCodes(classes, given!, data.rows)
    : isRegressor(type) && toNumbers('y', given, data.rows);
  const sides = sidesOf(classes?.length ?? 0, state.multiclass);
  const norms = normsOf(state, prepare);
  const unweighted = new Set(training?.unweighted);
  const nearness = state.accuracy || 1e-3;
  const nextSupport = new Int32Array(machines.length);
  const found = machines.map((): Diagnosis[] => []);

  function measure(machine: number, row: number, decision: number): Diagnosis {
    const { dual, epsilon = 0 } = machines[machine];
    let functionalMargin = decision;
    if (y && classes) functionalMargin = y[row] === sides[machine][1] ? decision : -decision;
    else if (y) functionalMargin = epsilon - Math.abs(y[row] - decision);
    const room = functionalMargin - (classes ? 1 : 0);

    let alpha: number | undefined;
    let kkt: KktCase = room > nearness ? 'zero' : room < -nearness ? 'bound' : 'free';
    if (dual) {
      const at = dual.rows[nextSupport[machine]] === row ? nextSupport[machine]++ : -1;
      alpha = at < 0 ? 0 : Math.abs(dual.coef[at]);
      kkt = at < 0 ? 'zero' : dual.bounded[at] ? 'bound' : 'free';
    }
    const slack = Math.max(0, -room);
    const excess = kkt === 'zero' ? slack : kkt === 'bound' ? Math.max(0, room) : Math.abs(room);
    const geometricMargin = functionalMargin && functionalMargin / norms[machine];
    const violation = unweighted.has(row) ? 0 : excess;
    return {
      row,
      machine,
      decision,
      alpha,
      slack,
      functionalMargin,
      geometricMargin,
      kkt,
      violation,
    };
  }

  const evaluate = prepare({ ...state, accuracy: 0 });
  drain(
    evaluate(data, (values, start, row) => {
      for (let machine = 0; machine < machines.length; machine++) {
        const pair = sides[machine];
        if (y && pair && pair[0] !== REST && !pair.includes(y[row])) continue;
        found[machine].push(measure(machine, row, values[start + machine]));
      }
    }),
  );
  return found.flat();
}

function classCodes(classes: readonly Label[], y: ArrayLike<Label>, rows: number): Float64Array {
  checkLength('y', y, rows);
  return Float64Array.from(y, (label, row) => {
    const code = classes.indexOf(label);
    if (code < 0)
      throw new RangeError(
        `y has ${show(label)} at row ${row}, which is not one of the model's classes`,
      );
    return code;
  });
}
