import { fileURLToPath } from 'node:url';
import { defaultExclude, defineConfig } from 'vitest/config';

const packages = fileURLToPath(new URL('packages', import.meta.url));

export default defineConfig({
  resolve: {
    alias: [{ find: /^@svm\/(\w+)(\/\w+)?$/, replacement: `${packages}/$1/src$2/index.ts` }],
  },
  test: {
    exclude: [...defaultExclude, 'apps/acceptance/**'],
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
