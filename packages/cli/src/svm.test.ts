import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

// The built command, as users get it.
const SVM = fileURLToPath(new URL('../dist/svm.js', import.meta.url));
const cwd = fs.mkdtempSync(join(tmpdir(), 'svm-cli-'));
const write = (name, contents) => fs.writeFileSync(join(cwd, name), contents);
const read = (name) => fs.readFileSync(join(cwd, name), 'utf8');
const lines = (count, make) => Array.from({ length: count }, (_, i) => `${make(i)}\n`).join('');

const run = (command, input) =>
  spawnSync(process.execPath, [SVM, ...command.split(' ')], { cwd, input, encoding: 'utf8' });

function svm(command, input) {
  const { status, stdout, stderr } = run(command, input);
  expect(status, stderr).toBe(0);
  expect(stdout + stderr).not.toContain('\x1b');
  return stdout;
}

const json = (command, input) => JSON.parse(svm(`${command} --json`, input));

const LABELS = ['=1+1', '<script>alert(1)</script>', 'plain'];
const POINTS = lines(
  60,
  (i) => `${i % 2 ? '+1' : '-1'} 1:${(i % 2) * 3 + Math.sin(i)} 2:${1000 * Math.cos(i)}`,
);

beforeAll(() => {
  write('points.txt', POINTS);
  write(
    'table.csv',
    `id,<b>x</b>,z,kind\n${lines(60, (i) => `00${i},${(i % 3) * 5 + Math.sin(i)},${Math.cos(i)},${LABELS[i % 3]}`)}`,
  );
  svm('train points.txt --scale -o points.json');
  svm('train table.csv --target kind --probability -o table.json');
});
afterAll(() => fs.rmSync(cwd, { recursive: true }));

describe('LIBSVM data', () => {
  it('predicts one label a line, from gzip on standard input too', () => {
    expect(svm('predict points.json -', gzipSync(POINTS))).toBe(lines(60, (i) => (i % 2 ? 1 : -1)));
    expect(json('evaluate points.json points.txt')).toMatchObject({ accuracy: 1, rows: 60 });
  });

  it('tries scaling when it tunes', () => {
    const { cv, standardized } = json('train points.txt --tune');
    expect([cv.score, standardized]).toEqual([1, true]);
  });

  it('keeps a given C or gamma when it tunes', () => {
    const tried = (flags, name) => {
      const { results } = json(`train points.txt --tune ${flags}`).search;
      expect(results.length).toBeGreaterThan(2);
      return results.filter(({ params }) => name in params);
    };
    expect(tried('-C 3', 'C')).toEqual([]);
    expect(tried('--gamma 0.3', 'gamma')).toEqual([]);
    const { params, standardized } = json('train points.txt --tune -C 3 --no-scale');
    expect([params.C, standardized]).toEqual([3, false]);
  });

  it('does not shift a file that happens to lack index 0', () => {
    svm('train - --kernel linear -o zero.json', '1 0:1\n-1 1:1\n');
    expect(json('predict zero.json -', '0 1:1\n').predictions).toEqual([-1]);
  });

  it('exports a model with its range file, and reads both back', () => {
    svm('export points.json --to libsvm -o points.model');
    expect(json('evaluate points.model points.txt --range points.model.range').accuracy).toBe(1);
  });

  it('shows w, b and the margin of a problem solved by hand', () => {
    svm(
      'train - --kernel linear -C inf --tolerance 1e-8 -o hard.json',
      '1 1:3 2:3\n1 1:4 2:3\n-1 1:1 2:1\n',
    );
    const near = (value) => expect.closeTo(value, 4);
    expect(json('inspect hard.json').machines).toMatchObject([
      { weights: [near(0.5), near(0.5)], bias: near(-2), margin: near(Math.sqrt(8)) },
    ]);
    expect(svm('inspect hard.json')).toMatch(/feature 2 +0\.5/);
  });
});

describe('tables', () => {
  it('says what it did, with a score beside the baseline', () => {
    expect(svm('train table.csv --target kind -o again.json')).toMatch(
      /id +left out +identifier[^]*Accuracy +1\.0000.*0\.3333/,
    );
  });

  it('keeps identifiers as they were typed, and text as text', () => {
    const [header, first] = svm('predict table.json table.csv --keep id --probability').split('\n');
    expect(header).toMatch(/^id,prediction,probability_/);
    expect(first).toMatch(/^000,"'=1\+1",0\.\d+,0\.\d+,0\.\d+$/);
    expect(json('predict table.json table.csv').predictions.slice(0, 3)).toEqual(LABELS);
  });

  it('counts labels that training never saw', () => {
    const { accuracy, perClass } = json(
      'evaluate table.json -',
      'kind;Z;<b>x</b>\nPLAIN;0;10,5\nnew;0;10\n',
    );
    expect(accuracy).toBe(0.5);
    expect(perClass).toContainEqual(
      expect.objectContaining({ label: 'new', unseen: true, recall: 0 }),
    );
  });

  it('writes an offline report in which text stays text', () => {
    svm('train table.csv --target kind --kernel linear --tune --report page.html');
    const page = read('page.html');
    for (const title of ['Confusion matrix', 'ROC', 'Search', 'Weights', 'Decision boundary']) {
      expect(page).toContain(`<h2>${title}`);
    }
    expect(page).not.toMatch(/<script|<b>x|src=|href=/);
  });

  it("loads the user's kernel and solver, and only from a flag", () => {
    write(
      'letters.mjs',
      'export default (a, b) => [...new Set(a)].filter((c) => b.includes(c)).length;',
    );
    write(
      'solver.mjs',
      "export default { name: 'mine', solve() { throw new Error('mine ran'); } };",
    );
    write('words.csv', 'word,kind\nabba,low\ncab,low\nzyx,high\nxyw,high\n');
    svm('train words.csv --target kind --item word --kernel ./letters.mjs -o words.json');
    expect(json('evaluate words.json words.csv --kernel ./letters.mjs').accuracy).toBe(1);
    expect(run('predict words.json words.csv').stderr).toMatch(/"letters"/);
    expect(run('train points.txt --solver ./solver.mjs -o never.json').stderr).toMatch(/mine ran/);
  });
});

describe('failures', () => {
  it.each([
    ['train points.txt --gama 1 -o old.json', /Did you mean --gamma/],
    ['train points.txt --kernel linear --gamma 1 -o old.json', /gamma/],
    ['train points.txt --nu 0.1 -o old.json', /nu/],
    ['train table.csv --target knd -o old.json', /Did you mean "kind"/],
    ['train table.csv -o old.json', /--target/],
    ['train absent.csv -o old.json', /absent.csv: No such file/],
    ['train - -o old.json', /standard input: Line 2/, '1 1:1\n-1 1:x\n'],
    ['train old.json -o ./old.json', /an input/],
    ['predict old.json points.txt -o old.json', /an input/],
    ['predict old.json points.txt', /old.json: The model is damaged/],
    ['predict points.json points.txt --probability -o old.json', /no probabilities/],
    ['export table.json --to libsvm -o old.json', /cannot hold the label/],
  ])('%s names the cause, and leaves the old file whole', (command, cause, input) => {
    write('old.json', '{"old');
    const { status, stdout, stderr } = run(command, input);
    expect([status, stdout, read('old.json')]).toEqual([1, '', '{"old']);
    expect(stderr).toMatch(cause);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  it('stops at Ctrl-C in the middle of a blocking fit', async () => {
    write('old.json', 'old');
    write(
      'stuck.mjs',
      "import { writeSync } from 'node:fs'; export default () => { writeSync(1, 'fitting'); for (;;); };",
    );
    const before = fs.readdirSync(cwd);
    const child = spawn(
      process.execPath,
      [SVM, ...'train points.txt --kernel ./stuck.mjs -o old.json'.split(' ')],
      { cwd },
    );
    await once(child.stdout, 'data');
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
    expect([read('old.json'), fs.readdirSync(cwd)]).toEqual(['old', before]);
  });
});

it('demonstrates the four kernels', () => {
  const accuracy = Object.fromEntries(
    json('demo').kernels.map((fit) => [fit.kernel, fit.accuracy]),
  );
  expect(Object.keys(accuracy)).toEqual(['linear', 'polynomial', 'rbf', 'sigmoid']);
  expect(accuracy.rbf).toBeGreaterThan(accuracy.linear + 0.05);
  expect(svm('demo')).toMatch(/│.*[\u2801-\u28ff].*│/);
});
