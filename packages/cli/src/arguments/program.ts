import { MODEL_TYPES } from '@svm/model/formats';
import { Command, Option } from 'commander';
import { version } from '../../package.json';
import { demo } from '../commands/demo.js';
import { evaluate } from '../commands/evaluate.js';
import { exportModel } from '../commands/export.js';
import type { InspectFlags } from '../commands/inspect.js';
import { predict } from '../commands/predict.js';
import { train } from '../commands/train.js';
import { classWeight, number, repeated, wholeNumber } from './values.js';

const examples = (...lines: string[]): string =>
  `\nExamples:\n${lines.map((line) => `  svm ${line}`).join('\n')}`;

const DATA = 'CSV, TSV, JSON Lines or LIBSVM data, plain or gzipped; - for standard input';
const MODEL = 'a model from svm train, LIBSVM or the scikit-learn exporter';
const JSON_FLAG = ['--json', 'print one JSON document'] as const;
const KERNEL_FLAG = [
  '--kernel <module>',
  'the module of a custom kernel that the model names',
] as const;

function spellingFlags(command: Command): Command {
  return command
    .optionsGroup('Reading a table:')
    .option('--missing <word>', 'one more word that means a missing value (repeatable)', repeated)
    .addOption(new Option('--decimal <mark>', 'how to read 1,234').choices(['.', ',']))
    .addOption(
      new Option('--date-order <order>', 'how to read 01/02/2024').choices(['dmy', 'mdy']),
    );
}

/** The flags of the commands that apply a model to a file. */
function applyFlags(command: Command): Command {
  command
    .argument('<model>', MODEL)
    .argument('<file>', DATA)
    .option(...JSON_FLAG)
    .option(...KERNEL_FLAG)
    .option('--range <file>', "svm-scale's range file, to scale LIBSVM data first")
    .option('--zero-based', 'LIBSVM data counts features from 0, even if no row shows it')
    // Accepted so that one list of flags serves training and prediction.
    .addOption(new Option('--solver <module>').hideHelp());
  return command;
}

function trainCommand(program: Command): void {
  const command = program
    .command('train')
    .description('fit a model to a table or to LIBSVM data')
    .argument('<file>', DATA)
    .option('-o, --output <model>', 'where to save the model')
    .option('--cv <folds>', 'score by cross-validation', wholeNumber(2))
    .option('--tune', 'search for the best C and gamma, unless they are given')
    .option('--report <page.html>', 'write scores and charts as one offline page')
    .option(...JSON_FLAG)
    .optionsGroup('Columns:')
    .option('--target <column>', 'the column to predict')
    .option('--drop <columns>', 'leave these out (comma-separated, repeatable)', repeated)
    .option('--categorical <columns>', 'take these as categories, whatever they hold', repeated)
    .option('--weight <column>', "each row's weight")
    .option('--group <column>', 'rows that share its value stay in one fold')
    .option('--item <column>', "give a custom kernel this column's raw text")
    .option('--scale', 'standardise numbers (default for tables)')
    .option('--no-scale', 'use numbers as given (default for LIBSVM data)')
    .optionsGroup('Model:')
    .addOption(new Option('--type <type>', 'default: by the target').choices(MODEL_TYPES))
    .option('-C, --cost <x>', 'the cost of a margin error; inf is a hard margin (svc: 1)', number)
    .option('--nu <x>', 'bounds the share of margin errors (0.5; one-class: 0.1)', number)
    .option('--epsilon <x>', "svr's free error, in the target's units (by its spread)", number)
    .option('--class-weight <weights>', 'balanced, or pairs such as spam=5,ham=1', classWeight)
    .option('--probability', 'calibrate class probabilities')
    .addOption(new Option('--multiclass <scheme>', 'default: ovo').choices(['ovo', 'ovr']))
    .optionsGroup('Kernel:')
    .option(
      '--kernel <name>',
      'rbf (default), linear, polynomial, sigmoid, laplacian or ./module.js',
    )
    .option('--gamma <x>', "default: 1 / the sum of the features' variances", number)
    .option('--degree <n>', 'of the polynomial kernel (3)', number)
    .option('--coef0 <x>', 'of the polynomial and sigmoid kernels (0)', number)
    .optionsGroup('Solving:')
    .option('--solver <name>', 'smo, interior-point, projected-gradient or ./module.js')
    .option('--tolerance <x>', 'the gap at which to stop (0.001)', number)
    .option(
      '--time-limit <seconds>',
      'stop a fit or a search then, and keep the best so far',
      number,
    )
    .option('--threads <n>', 'default: every core', wholeNumber(1))
    .option('--memory <MB>', 'the budget for cached kernel values', number)
    .option('--seed <n>', 'for folds and calibration', wholeNumber(0));
  spellingFlags(command)
    .addHelpText(
      'after',
      examples(
        'train penguins.csv --target species -o model.json',
        'train houses.csv --target price --drop address --tune --report page.html -o model.json',
        'train a9a.gz -C 32 --gamma 0.0078125 -o a9a.json',
        'train genes.csv --target family --item sequence --kernel ./trigrams.js -o model.json',
      ),
    )
    .action(train);
}

/** The `svm` command. */
export function createProgram(): Command {
  const program = new Command('svm')
    .description('Train support vector machines, and predict with them.')
    .version(version)
    .addHelpText(
      'after',
      examples(
        'demo',
        'train penguins.csv --target species -o model.json',
        'predict model.json new.csv',
        'train --help',
      ),
    );
  trainCommand(program);

  const predicting = applyFlags(program.command('predict'))
    .description('write one prediction for each row of a file')
    .option('-o, --output <file>', 'default: standard output')
    .option('--probability', "add each class's probability")
    .option('--decision', 'add the decision values')
    .option('--keep <columns>', 'copy these columns to the output (repeatable)', repeated);
  spellingFlags(predicting)
    .addHelpText('after', examples('predict model.json new.csv --keep id --probability -o out.csv'))
    .action(predict);

  const evaluating = applyFlags(program.command('evaluate'))
    .description('score a model on a file that has the true answers')
    .option('--target <column>', 'the column of true answers (default: as in training)')
    .option('--report <page.html>', 'write scores and charts as one offline page');
  spellingFlags(evaluating)
    .addHelpText(
      'after',
      examples('evaluate model.json test.csv', 'evaluate a9a.json a9a.t --json'),
    )
    .action(evaluate);

  program
    .command('inspect')
    .description("show a model's settings, columns and machines")
    .argument('<model>', MODEL)
    .option(...JSON_FLAG)
    .option(...KERNEL_FLAG)
    .addHelpText('after', examples('inspect model.json'))

    // Loaded on demand, because it brings the table code with it.
    .action(async (model: string, flags: InspectFlags) =>
      (await import('../commands/inspect.js')).inspect(model, flags),
    );

  program
    .command('export')
    .description("write a model in LIBSVM's format or in ours")
    .argument('<model>', MODEL)
    .addOption(new Option('--to <format>').choices(['libsvm', 'json']).makeOptionMandatory())
    .requiredOption('-o, --output <file>', 'where to write it')
    .option('--range <file>', 'where to write the scaling, for svm-scale (default: OUTPUT.range)')
    .option(...JSON_FLAG)
    .addHelpText('after', examples('export model.json --to libsvm -o heart.model'))
    .action(exportModel);

  program
    .command('demo')
    .description('classify generated data with each kernel, and draw a boundary')
    .option(...JSON_FLAG)
    .action(demo);
  return program;
}
