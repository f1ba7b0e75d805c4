import {
  isLibsvmData,
  readLibsvm,
  trainLibsvm,
  type Training,
  type TrainOptions,
} from '@svm/model/formats';
import type { ColumnDecision, ColumnRoles, Spelling } from '@svm/model/table';
import { readInput, STANDARD_STREAM } from '../files/input.js';
import type { SavedModel } from '../files/models.js';
import { chooseKernel, chooseSolver, modulePath, type KernelFlags } from '../files/modules.js';
import { checkOutputs, writeOutput } from '../files/output.js';
import { print, toJson, warn } from '../terminal/print.js';
import { withProgress } from '../terminal/progress.js';
import { describeModel, trainingLines } from '../terminal/summary.js';

type SameAsOptions =
  | 'type'
  | 'nu'
  | 'epsilon'
  | 'classWeight'
  | 'probability'
  | 'multiclass'
  | 'tolerance'
  | 'threads'
  | 'seed'
  | 'tune';

export interface TrainFlags
  extends KernelFlags, ColumnRoles, Spelling, Pick<TrainOptions, SameAsOptions> {
  readonly output?: string;
  readonly report?: string;
  readonly json?: boolean;
  readonly cv?: number;
  readonly cost?: number;
  readonly scale?: boolean;
  readonly solver?: string;
  readonly timeLimit?: number;
  readonly memory?: number;
}

export type Trained = Training<SavedModel> & { readonly columns?: readonly ColumnDecision[] };

const TABLE_FLAGS = [
  'target',
  'drop',
  'categorical',
  'weight',
  'group',
  'item',
  'missing',
  'decimal',
  'dateOrder',
] as const;
const STAGES = { tune: 'Tuning', cv: 'Cross-validating', fit: 'Training' };

export async function train(path: string, flags: TrainFlags): Promise<void> {
  const { output, report } = flags;
  if (output === undefined && report === undefined && !flags.cv && !flags.tune && !flags.json) {
    throw new Error('Say where to save the model with -o, or only score it with --cv 5.');
  }
  if ([output, report].includes(STANDARD_STREAM)) {
    throw new Error('The summary goes to standard output, so the model and the report need files.');
  }
  await checkOutputs([output, report], [path, modulePath(flags.kernel), modulePath(flags.solver)]);
  const options = await trainOptions(flags);
  const trained = await readInput(path, async (bytes): Promise<Trained> => {
    const fit = await trainerFor(bytes, flags);
    return withProgress((draw) =>
      fit({
        ...options,
        onProgress: draw && (({ stage, fraction }) => draw(STAGES[stage], fraction)),
      }),
    );
  });

  const { model, rows, columns, cv, search, warnings } = trained;
  if (output !== undefined) await writeOutput(output, JSON.stringify(model));
  if (report !== undefined) {
    const { reportPage } = await import('../report/page.js');
    const scoredOn = `${cv?.folds} held-out folds`;
    await writeOutput(report, reportPage({ ...trained, path, answers: cv?.answers, scoredOn }));
  }
  if (flags.json) {
    const scores = cv && { ...cv, answers: undefined };
    print(
      toJson({ ...describeModel(model.core), rows, columns, cv: scores, search, warnings, output }),
    );
  } else print(...trainingLines(trained, [output, report]));
  warnings.forEach(warn);
}

async function trainOptions(flags: TrainFlags): Promise<TrainOptions> {
  const {
    type,
    nu,
    epsilon,
    classWeight,
    probability,
    multiclass,
    tolerance,
    threads,
    seed,
    tune,
  } = flags;
  return {
    ...{ type, nu, epsilon, classWeight, probability, multiclass, tolerance, threads, seed, tune },
    kernel: await chooseKernel(flags),
    solver: await chooseSolver(flags.solver),
    C: flags.cost,
    standardize: flags.scale,
    memoryMB: flags.memory,
    timeLimitMs: flags.timeLimit === undefined ? undefined : 1000 * flags.timeLimit,
    cv: flags.cv ?? (flags.report === undefined ? undefined : 5),
  };
}

/** Reads the data, and gives the function that trains on it. */
async function trainerFor(
  bytes: Uint8Array,
  flags: TrainFlags,
): Promise<(options: TrainOptions) => Trained> {
  if (isLibsvmData(bytes)) {
    const misplaced = TABLE_FLAGS.find((flag) => flags[flag] !== undefined);
    if (misplaced)
      throw new Error(`This is LIBSVM data, and the \`${misplaced}\` option is for tables.`);
    const data = readLibsvm(bytes);
    return (options) => trainLibsvm(data, options);
  }
  const { columnList, openTable, trainTable } = await import('../files/tables.js');
  const table = openTable(bytes, flags);
  const { target, weight, group, item } = flags;
  const [drop, categorical] = [columnList(table, flags.drop), columnList(table, flags.categorical)];
  const roles = { target, weight, group, item, drop, categorical };
  return (options) => trainTable(table, { ...options, ...roles, cv: options.cv ?? 'auto' });
}
