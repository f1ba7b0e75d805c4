import { evaluateAnswers } from '@svm/model/formats';
import type { CoreModel } from '@svm/model/table';
import { openModel } from '../files/models.js';
import { modulePath } from '../files/modules.js';
import { checkOutputs, writeOutput } from '../files/output.js';
import { readRows, type RowFlags } from '../files/rows.js';
import { evaluationLines } from '../terminal/evaluation.js';
import { print, toJson } from '../terminal/print.js';

export interface EvaluateFlags extends RowFlags {
  readonly report?: string;
}

export async function evaluate(
  modelPath: string,
  path: string,
  flags: EvaluateFlags,
): Promise<void> {
  await checkOutputs([flags.report], [modelPath, path, flags.range, modulePath(flags.kernel)]);
  const model = await openModel(modelPath, flags.kernel);
  const core: CoreModel = model.core;
  const { X, y } = await readRows(path, model, flags, true);
  if (!y) throw new Error(`${path}: The rows have no labels to score against.`);
  if (core.type === 'one-class' && y.some((label) => label !== 1 && label !== -1)) {
    throw new Error(
      `${path}: A one-class model is scored against 1 for an inlier and -1 for an outlier.`,
    );
  }
  const predictions = core.predict(X);
  const evaluation = evaluateAnswers(core, y, predictions);
  if (flags.report !== undefined) {
    const { reportPage } = await import('../report/page.js');
    const answers = { y, predictions, decisions: core.decisionFunction(X) };
    await writeOutput(
      flags.report,
      reportPage({ path, model, X, y, answers, scoredOn: 'this file' }),
    );
  }
  print(...(flags.json ? [toJson(evaluation)] : evaluationLines(evaluation)));
}
