import { readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { publint } from 'publint';
import { describe, expect, inject, test } from 'vitest';
import { install, manifest, PACKAGES, ROOT, run, snapshot, tool } from './support/project.js';
import { typeCheck } from './support/project.js';

const [scratch, project] = [inject('scratch'), inject('project')];
const tarball = (name) => join(scratch, `${name}.tgz`);
const installed = (name) => join(project, 'node_modules/@svm', name);

describe.each(PACKAGES)('@svm/%s', (name) => {
  test('passes publint', async () => {
    const { messages } = await publint({ pkgDir: installed(name), pack: false, level: 'warning' });
    expect(messages).toEqual([]);
  });

  test('ships a README, a licence and code, and no assets', () => {
    const files = readdirSync(installed(name), { recursive: true });
    const others = files.filter(
      (file) =>
        !/^dist(\/.+\.(m?js|d\.ts|txt|cache)|\/package\.json)?$|^(node_modules|python)/.test(file),
    );
    expect(others.sort()).toEqual(['LICENSE', 'README.md', 'package.json']);
  });
});

describe.each(PACKAGES.filter((name) => name !== 'cli'))('the library @svm/%s', (name) => {
  test('passes attw', async () => {
    const app = join(ROOT, 'apps/acceptance');
    const flags = ['--profile', 'esm-only', '--no-definitely-typed'];
    expect(await run(app, 'attw', tarball(name), ...flags)).toContain(`@svm/${name}`);
  });

  test('loads with only its declared dependencies', async () => {
    const { dependencies = {}, exports } = manifest(installed(name));
    const needed = PACKAGES.filter((other) => other === name || `@svm/${other}` in dependencies);
    const alone = await install(scratch, needed.map(tarball));
    for (const path of Object.keys(exports)) {
      const script = `import('@svm/${join(name, path)}').then((m) => console.log(Object.keys(m)[0]))`;
      expect(await run(alone, 'node', '-e', script)).not.toContain('undefined');
    }
  });
});

test('nothing that is installed has an install script or native code', () => {
  const { packages } = JSON.parse(readFileSync(join(project, 'package-lock.json'), 'utf8'));
  expect(Object.keys(packages).filter((path) => packages[path].hasInstallScript)).toEqual([]);
  const files = readdirSync(join(project, 'node_modules'), { recursive: true });
  expect(files.filter((file) => /\.(node|wasm)$/.test(file))).toEqual([]);
});

test('the types need no other package', async () => {
  expect(await typeCheck(project, 'types.ts')).toBe('');
});

test('the svm command runs', async () => {
  expect(await run(project, 'svm', 'demo')).toMatch(/rbf/i);
});

test('a breaking change bumps a package and its dependants, and no other', async () => {
  const repository = await snapshot(scratch);
  symlinkSync(join(ROOT, 'node_modules'), join(repository, 'node_modules'));
  for (const file of readdirSync(join(repository, '.changeset'))) {
    if (file.endsWith('.md')) rmSync(join(repository, '.changeset', file));
  }
  writeFileSync(join(repository, '.changeset/test.md'), "---\n'@svm/smo': major\n---\nA change.\n");
  await run(repository, tool('changeset'), 'version');
  const version = (root, name) => manifest(join(root, 'packages', name)).version;
  const bumped = PACKAGES.filter((name) => version(repository, name) !== version(ROOT, name));
  expect(bumped).toEqual(['smo', 'model', 'cli']);
});
