import { library } from '../../scripts/tsup.js';

export default { ...library({ svm: 'src/svm.ts' }), platform: 'node', dts: false };
