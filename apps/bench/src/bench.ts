import { availableParallelism } from 'node:os';
import { basename, resolve } from 'node:path';
import { InvalidArgumentError, Option, program } from 'commander';
import { CASES, DEFAULTS, selectCases } from './cases.js';
import { installedPeers } from './contenders/lineup.js';
import { readSplit } from './data/files.js';
import { generate } from './data/generate.js';
import type { Settings } from './job.js';
import { race } from './race.js';
import { report, type Entry } from './report.js';

interface Flags extends Settings {
  readonly train?: string;
  readonly test?: string;
  readonly python: string;
  readonly skip: string[];
  readonly allPeers?: boolean;
  readonly scale: number;
  readonly threads: number;
  readonly timeout: number;
}

function positive(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('It must be a positive number.');
}

/** npm runs a script in the root, and says where the user was. */
const userPath = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);
const userProgram = (name: string): string => (name === basename(name) ? name : userPath(name));

async function bench(names: string[], flags: Flags): Promise<void> {
  const { train, test, threads, timeout, type, kernel, C, gamma } = flags;
  if (test && !train) throw new RangeError('--test needs --train');
  const peers = installedPeers(flags.python, threads).filter(
    ({ name }) => !flags.skip.includes(name),
  );
  const rules = { peers, threads, timeout };
  const outcomes: Entry[] = [];
  if (train) {
    const split = await readSplit(train, test);
    outcomes.push({
      ...race(basename(train), { type, kernel, C, gamma }, split, rules),
      group: 'file',
    });
  }
  const cases = train && !names[0] ? [] : selectCases(names);
  for (const { name, group, data, rows, peers, ...settings } of cases) {
    console.error(`${Math.round(process.uptime())} s: running ${name}`);
    const split = generate(data, Math.ceil(rows * flags.scale));
    const most = flags.allPeers ? undefined : peers;
    outcomes.push({
      ...race(name, { ...DEFAULTS, ...settings }, split, { ...rules, most }),
      group,
    });
  }
  console.log(report(outcomes, rules));
  if (outcomes.some(({ faults }) => faults.length > 0)) process.exitCode = 1;
}

const choice = (flag: string, what: string, choices: string[]): Option =>
  new Option(flag, what).choices(choices).default(choices[0]);

await program
  .name('npm run bench --')
  .description('Times svm beside the peers that are installed, and checks every answer.')
  .argument('[cases...]', 'generated cases or groups (default: every group but large)')
  .option('--scale <factor>', "multiplies the generated cases' rows", positive, 1)
  .option('--python <program>', 'a Python that has the peers', userProgram, 'python3')
  .option('--skip <peers...>', 'intelex, intelex-dense, scikit-learn or libsvm-js', [])
  .option('--all-peers', 'run the slow peers on the large cases too')
  .option('--threads <count>', 'for every contender', positive, availableParallelism())
  .option('--timeout <seconds>', 'for one contender on one case', positive, 300)
  .optionsGroup('Your own data:')
  .option('--train <file>', 'a LIBSVM file, plain or gzipped', userPath)
  .option('--test <file>', 'the rows to predict (default: the training rows)', userPath)
  .addOption(choice('--type <type>', 'epsilon and nu are 0.1', ['svc', 'svr', 'one-class']))
  .addOption(choice('--kernel <name>', 'degree is 3, coef0 is 1', ['rbf', 'linear', 'polynomial']))
  .option('-C <cost>', 'the cost of a margin violation', positive, DEFAULTS.C)
  .option('--gamma <gamma>', "the kernel's gamma", positive, DEFAULTS.gamma)
  .addHelpText('after', `\nCases:\n${CASES.map((c) => `  ${c.name} (${c.group})`).join('\n')}`)
  .action(bench)
  .parseAsync()
  .catch((error: Error) => program.error(`error: ${error.message}`));
