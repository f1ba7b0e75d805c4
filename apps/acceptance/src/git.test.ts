import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { publint } from 'publint';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { expectSameAnswers, outcomeOf } from './support/outcome.js';
import { install, manifest, PACKAGES, ROOT, run, snapshot, typeCheck } from './support/project.js';

test("the root manifest has the packages' exports and outside dependencies", () => {
  const parts = PACKAGES.map((name) => ({ name, own: manifest(join(ROOT, 'packages', name)) }));
  const outside = parts
    .flatMap(({ own }) => Object.entries(own.dependencies ?? {}))
    .filter(([name]) => !name.startsWith('@svm/'));
  const paths = parts.flatMap(({ name, own }) =>
    Object.keys(own.exports ?? {}).map((path) => `./${join(name, path)}`),
  );
  expect(manifest(ROOT).dependencies).toEqual(Object.fromEntries(outside));
  expect(Object.keys(manifest(ROOT).exports)).toEqual(paths);
});

describe('installed from git', () => {
  let project;

  beforeAll(async () => {
    const scratch = inject('scratch');
    project = await install(scratch, [`git+file://${await snapshot(scratch)}`]);
    for (const file of ['scenario.js', 'types.ts'].map((name) => join(project, name))) {
      writeFileSync(file, readFileSync(file, 'utf8').replaceAll("'@svm/", "'svm/"));
    }
  });

  test('trains and predicts as the tarballs do', async () => {
    const reference = await outcomeOf(inject('project'), 'node', 'main.js');
    expectSameAnswers(await outcomeOf(project, 'node', 'main.js'), reference);
  });

  test('has the svm command', async () => {
    expect(await run(project, 'svm', 'demo')).toMatch(/rbf/i);
  });

  test('has types', async () => {
    expect(await typeCheck(project, 'types.ts')).toBe('');
  });

  test('passes publint', async () => {
    const pkgDir = join(project, 'node_modules/svm');
    expect((await publint({ pkgDir, pack: false, level: 'warning' })).messages).toEqual([]);
  });
});
