// Builds every package into the root's dist/, as the one package that an install from git delivers.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { build } from 'tsup';
import { library } from './tsup.js';

// `prepare` also runs after every install of the workspace, and npm runs it twice in a clone.
const needless = existsSync('node_modules/.pnpm') || existsSync('dist');
if (process.env.npm_lifecycle_event === 'prepare' && needless) process.exit();

execFileSync(process.execPath, ['scripts/embed.js', 'packages/kernels', 'packages/smo']);

const libraries = {
  kernels: 'packages/kernels/src/index.ts',
  runtime: 'packages/kernels/src/runtime/index.ts',
  qp: 'packages/qp/src/index.ts',
  smo: 'packages/smo/src/index.ts',
  model: 'packages/model/src/index.ts',
  predict: 'packages/model/src/predict/index.ts',
  table: 'packages/model/src/table/index.ts',
  formats: 'packages/model/src/formats/index.ts',
};

// The root tsconfig maps `@svm/*` to the sources.
await build({ ...library(libraries), config: false, silent: true });
execFileSync(process.execPath, ['packages/cli/build.js', 'dist/cli']);
