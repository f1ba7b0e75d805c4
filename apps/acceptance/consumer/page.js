import { scenario, sharedFit } from './scenario.js';

const attempts = Number(new URLSearchParams(location.search).get('attempts'));
(attempts ? sharedFit(attempts) : scenario()).then((result) => {
  document.body.appendChild(document.createElement('output')).textContent = JSON.stringify(result);
});
