import { library } from '../../scripts/tsup.js';

const entry = {
  bench: 'src/bench.ts',
  svm: 'src/contenders/svm.ts',
  'libsvm-js': 'src/contenders/libsvm-js.ts',
};

// Without the root's paths, `@svm/*` stays an import of the built packages, as users have them.
export default {
  ...library(entry),
  platform: 'node',
  dts: false,
  tsconfig: '../../tsconfig.base.json',
};
