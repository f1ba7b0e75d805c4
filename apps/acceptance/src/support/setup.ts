import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { install, PACKAGES, ROOT, run } from './project.js';

declare module 'vitest' {
  interface ProvidedContext {
    /** A folder outside the checkout, which holds `NAME.tgz` for each package. */
    scratch: string;
    /** A user's project with every tarball installed. */
    project: string;
  }
}

export default async function setup(tests: TestProject): Promise<() => void> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'svm-acceptance-')));
  const tarballs = await Promise.all(
    PACKAGES.map(async (name) => {
      const tarball = join(scratch, `${name}.tgz`);
      await run(join(ROOT, 'packages', name), 'pnpm', 'pack', '--out', tarball);
      return tarball;
    }),
  );
  tests.provide('scratch', scratch);
  tests.provide('project', await install(scratch, tarballs));
  return () => rmSync(scratch, { recursive: true });
}
