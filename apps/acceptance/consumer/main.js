import { scenario, sharedFit } from './scenario.js';

const attempts = Number(process.argv[2]);
(attempts ? sharedFit(attempts) : scenario()).then((result) => console.log(JSON.stringify(result)));
