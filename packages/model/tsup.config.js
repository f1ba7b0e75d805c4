import { library } from '../../scripts/tsup.js';

export default library({
  index: 'src/index.ts',
  predict: 'src/predict/index.ts',
  table: 'src/table/index.ts',
  formats: 'src/formats/index.ts',
});
