import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../../..', import.meta.url));
export const PACKAGES = ['kernels', 'qp', 'smo', 'model', 'cli'];

export interface Manifest {
  readonly version: string;
  readonly exports?: Record<string, unknown>;
  readonly dependencies?: Record<string, string>;
}

export function manifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest;
}

/** A development tool of the workspace. */
export function tool(name: string): string {
  return join(ROOT, 'node_modules/.bin', name);
}

/**
 * Runs a command as a user would in `cwd`, and gives its standard output. The test runner's
 * variables are withheld, since `NODE_PATH` would let it find the workspace's dependencies.
 */
export function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(NODE_PATH|NODE_ENV|VITEST.*)$/.test(name),
  );
  const bins = ['.', '..'].map((folder) => join(cwd, folder, 'node_modules/.bin'));
  const env = {
    ...Object.fromEntries(inherited),
    PATH: [...bins, process.env.PATH].join(delimiter),
  };
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, env }, (error, stdout) => {
      if (error) reject(new Error(`${error.message}\n${stdout}`));
      else resolve(stdout);
    });
  });
}

/** Makes a copy of `consumer/` under `parent`, with `specs` installed by npm. */
export async function install(parent: string, specs: readonly string[]): Promise<string> {
  const project = mkdtempSync(join(parent, 'project-'));
  cpSync(join(ROOT, 'apps/acceptance/consumer'), project, { recursive: true });
  await run(project, 'npm', 'init', '--yes');
  await run(project, 'npm', 'pkg', 'set', 'type=module');
  await run(project, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...specs);
  return project;
}

/** Commits the working tree, less what git ignores, to a new repository under `parent`. */
export async function snapshot(parent: string): Promise<string> {
  const repository = mkdtempSync(join(parent, 'repository-'));
  const git = (...args: string[]): Promise<string> => run(repository, 'git', ...args);
  await git('init', '--initial-branch=main');
  await git(`--work-tree=${ROOT}`, 'add', '--all');
  await git('-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Test');
  await git('reset', '--hard');
  return repository;
}

/** Checks files strictly, the packages' own declarations included. */
export function typeCheck(project: string, ...args: string[]): Promise<string> {
  const flags = '--noEmit --strict --target es2023 --module nodenext'.split(' ');
  return run(project, tool('tsc'), ...flags, ...args);
}
