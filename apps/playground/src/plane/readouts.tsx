import type { KktCase } from '@svm/model';
import type { VNode } from 'preact';
import type { Fit } from '../compute/fit.js';
import { CLASS_NAMES } from '../points/points.js';
import type { Task } from '../state/settings.js';
import { count, score, short } from '../ui/format.js';
import { Figures } from '../ui/panels.js';
import type { Live } from './use-fit.js';

const SCORE_NAMES = { classes: 'accuracy', regression: 'R²', novelty: 'inliers' };

export function Scores({ fit }: { fit: Fit }): VNode {
  const { task, supportVectors, free } = fit;
  return (
    <Figures
      large
      of={{
        [`Training ${SCORE_NAMES[task]}`]: score(fit.trainingScore, task === 'regression'),
        [`Held-out ${SCORE_NAMES[task]}`]: score(fit.heldOutScore, task === 'regression'),
        'Support vectors': `${count(supportVectors)} (${count(free)} free)`,
        'Margin width': task === 'classes' ? short(fit.margin, 3) : undefined,
      }}
    />
  );
}

export function duality({ primal, dual }: Fit): Record<string, string> {
  return {
    'Primal objective': short(primal, 6),
    'Dual objective': short(dual, 6),
    'Duality gap': short(primal - dual, 2),
  };
}

export function Objectives({ fit }: { fit: Fit }): VNode {
  return (
    <Figures
      of={{
        ...duality(fit),
        'Training time': `${short(fit.milliseconds, 2)} ms`,
        Iterations: count(fit.iterations),
        Status: fit.status,
      }}
    />
  );
}

const CASES: Record<KktCase, string> = { zero: 'α = 0', free: '0 < α < C', bound: 'α = C' };

const MEANINGS: Record<Task, Record<KktCase, string>> = {
  classes: {
    zero: 'It is beyond the margin, and the model would be the same without it.',
    free: 'It is exactly on the margin, and holds it in place.',
    bound: 'It is inside the margin or misclassified, and pulls as hard as it may.',
  },
  regression: {
    zero: 'It is inside the tube, and the model would be the same without it.',
    free: 'It is exactly on the edge of the tube.',
    bound: 'It is outside the tube, and pulls as hard as it may.',
  },
  novelty: {
    zero: 'It is inside the boundary.',
    free: 'It is exactly on the boundary.',
    bound: 'It is outside the boundary: an outlier.',
  },
};

/** The selected point's α, slack and KKT case. */
export function Inspector({ selected, job: { value: fit } }: Live): VNode {
  const mark = selected && fit?.picture.marks.get(selected.id);
  if (!selected || !fit || !mark) {
    return <p class="hint">Select a point to see its α, its slack and its KKT case.</p>;
  }
  const name = fit.task === 'classes' ? `Class ${CLASS_NAMES[selected.label]}` : 'The point';
  return (
    <div aria-live="polite">
      <Figures
        of={{
          'Weight α': short(mark.alpha, 3),
          'Slack ξ': short(mark.slack && +mark.slack.toFixed(3), 3),
          'KKT case': CASES[mark.role],
        }}
      />
      <p class="hint">
        {name} at ({short(selected.x, 3)}, {short(selected.y, 3)}). {MEANINGS[fit.task][mark.role]}
      </p>
    </div>
  );
}
