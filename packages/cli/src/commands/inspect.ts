import type { Feature } from '@svm/model/table';
import { isTableModel, openModel } from '../files/models.js';
import { aligned, figure, listed } from '../terminal/format.js';
import { print, toJson } from '../terminal/print.js';
import { columnLines, describeModel, modelRows } from '../terminal/summary.js';
import { featureLabels, largestWeights, machineName } from '../terminal/weights.js';

export interface InspectFlags {
  readonly kernel?: string;
  readonly json?: boolean;
}

const MOST_MACHINES = 30;

function featureRow(feature: Feature): string[] {
  const { name, kind } = feature;
  if (kind === 'category')
    return [
      name,
      kind,
      listed(
        feature.levels.map((level) => level || '(missing)'),
        6,
      ),
    ];
  if (kind === 'vector') return [name, kind, `${feature.width} features`];
  if (kind === 'item' || (feature.centre === 0 && feature.scale === 1)) return [name, kind];
  return [name, kind, `mean ${figure(feature.centre)}, deviation ${figure(feature.scale)}`];
}

export async function inspect(path: string, flags: InspectFlags): Promise<void> {
  const model = await openModel(path, flags.kernel);
  const { core } = model;
  const table = isTableModel(model) ? model : undefined;
  const description = describeModel(core);
  if (flags.json) {
    const machines = core.machines.map(({ classes, coef, bias, margin, weights }) => ({
      ...{ classes, supportVectors: coef.length || undefined, bias, margin, weights },
    }));
    const { report } = core;
    return print(
      toJson({
        ...description,
        target: table?.target?.name,
        columns: table?.features,
        machines,
        report,
      }),
    );
  }

  if (table) {
    const target = table.target ? [[table.target.name, 'target']] : [];
    print(...columnLines([...target, ...table.features.map(featureRow)]));
  }
  const shown = core.machines.slice(0, MOST_MACHINES);
  const rows = shown.map((machine, at) => [
    machineName(core, at),
    String(machine.coef.length || ''),
    figure(machine.bias),
    machine.margin === undefined ? '' : figure(machine.margin),
  ]);
  print(...aligned(modelRows(description)), '');
  // A saved linear model keeps its weights in place of its support vectors.
  const counts = core.machines.some(({ coef }) => coef.length > 0) ? 'support vectors' : '';
  print(...aligned([['machine', counts, 'bias', core.classes ? 'margin' : ''], ...rows], 1));
  if (shown.length < core.machines.length)
    print(`and ${core.machines.length - shown.length} more; --json lists all`);

  const nameOf = featureLabels(model);
  shown.slice(0, 3).forEach(({ weights }, at) => {
    if (!weights) return;
    const largest = largestWeights(weights, nameOf, 15).map(({ name, weight }) => [
      `  ${name}`,
      figure(weight),
    ]);
    print('', ...aligned([[`Largest weights: ${machineName(core, at)}`]]), ...aligned(largest, 1));
  });
}
