import type { Label, Model } from '@svm/model';
import type { ModelType } from '@svm/model/formats';
import type { Trained } from '../commands/train.js';
import { aligned, counted, figure, listed } from './format.js';
import { harmless, paint } from './print.js';

/** The facts about a model that every command reports. */
export interface Description {
  readonly type: ModelType;
  readonly kernel: Readonly<Record<string, unknown>>;
  readonly params: Readonly<Record<string, unknown>>;
  readonly features?: number;
  readonly standardized: boolean;
  readonly classes?: readonly Label[];
  readonly probability: boolean;
  readonly supportVectors?: number;
  readonly status?: string;
}

export function describeModel(model: Model): Description {
  const { type, kernel, classes, scaling } = model;
  return {
    type,
    kernel: { name: kernel.name, ...kernel.params },
    params: model.params,
    features: model.features,
    standardized: scaling !== undefined,
    classes,
    probability: model.calibrated,
    supportVectors: model.report.supportVectors,
    status: model.report.status,
  };
}

/** `C 1, gamma 0.5`. */
export function settingsText(settings: Readonly<Record<string, unknown>>): string[] {
  return Object.entries(settings)
    .filter(([, value]) => value !== undefined)
    .map(
      ([name, value]) =>
        `${name} ${typeof value === 'number' ? figure(value) : JSON.stringify(value)}`,
    );
}

export function modelRows(description: Description): string[][] {
  const { type, params, features, standardized, classes, probability, supportVectors, status } =
    description;
  const { name, ...kernel } = description.kernel;
  const rows = {
    Model: [type, ...settingsText(params), ...(probability ? ['with probabilities'] : [])].join(
      ', ',
    ),
    Kernel: [name, ...settingsText(kernel)].join(', '),
    Features: features && `${features}${standardized ? ', standardised' : ''}`,
    Classes: classes && listed(classes),
    'Support vectors': supportVectors?.toString(),
    Status: status,
  };
  return Object.entries(rows).filter((row): row is [string, string] => Boolean(row[1]));
}

const MOST_PLAIN_COLUMNS = 40;

/** One row for each column, or in a wide table for each that has something to say. */
export function columnLines(rows: readonly string[][]): string[] {
  const isPlain = ([, use, detail]: string[]): boolean => use === 'number' && !detail;
  const plain = rows.filter(isPlain).length;
  const shown =
    plain > MOST_PLAIN_COLUMNS
      ? [...rows.filter((row) => !isPlain(row)), [`${plain} more`, 'number']]
      : rows;
  return [paint().bold('Columns'), ...aligned(shown).map((line) => `  ${line}`), ''];
}

export function trainingLines(
  { model, rows, columns, cv, search }: Trained,
  saved: readonly (string | undefined)[],
): string[] {
  const facts = [['Rows', String(rows)], ...modelRows(describeModel(model.core))];
  if (search) {
    const best = settingsText(search.best.params).join(', ');
    facts.push(['Tuned', `${best}: the best of ${counted(search.results.length, 'setting')}`]);
  }
  if (cv) {
    const [name, trivial] = model.core.classes
      ? ['Accuracy', 'the commonest class']
      : ['R²', 'the mean'];
    const baseline = `always giving ${trivial} scores ${cv.baseline.toFixed(4)}`;
    facts.push([name, `${cv.score.toFixed(4)} in ${cv.folds}-fold cross-validation; ${baseline}`]);
  }
  return [
    ...(columns ? columnLines(columns.map(({ name, use, detail }) => [name, use, detail])) : []),
    ...aligned(facts),
    ...saved.filter((path) => path !== undefined).map((path) => `Saved ${harmless(path)}`),
  ];
}
