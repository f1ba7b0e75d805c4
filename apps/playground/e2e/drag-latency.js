// Times a drag on the built site: from each pointer move to the frame that shows the new boundary.
// Run with `node apps/playground/e2e/drag-latency.js [POINTS]`.
import { launch, onScreen, settled } from './harness.js';

const size = Number(process.argv[2] ?? 500);
const MOVES = 80;

/** In the page: sets `globalThis.latency` to a promise of the next move's latency. */
function watchNextMove() {
  const plot = document.querySelector('.plane');
  globalThis.latency = new Promise((resolve) => {
    let moved;
    addEventListener('pointermove', ({ timeStamp }) => (moved = timeStamp), { once: true });
    const observer = new MutationObserver(() => {
      if (plot.ariaBusy === 'true') return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - moved)));
    });
    observer.observe(plot, { attributeFilter: ['aria-busy'] });
  });
}

const site = await launch();
for (const dataset of ['moons', 'overlapping']) {
  const page = await site.open(`#dataset=${dataset}&size=${size - 1}&edits={"${size}":[0,2.9,1]}`);
  await settled(page);
  await page.getByText('Searching…').waitFor({ state: 'detached' });
  await page.mouse.move(...(await onScreen(page, 0, 2.9)));
  await page.mouse.down();
  const times = [];
  for (let move = 1; move <= MOVES; move++) {
    const target = await onScreen(page, Math.sin(move / 8), 2.9 - (4 * move) / MOVES);
    await page.evaluate(watchNextMove);
    await page.mouse.move(...target);
    times.push(await page.evaluate(() => globalThis.latency));
  }
  times.sort((a, b) => a - b);
  const at = (share) => `${times[Math.ceil(share * MOVES) - 1].toFixed(0)} ms`;
  console.log(`${dataset}, ${size} points: median ${at(0.5)}, 95% ${at(0.95)}, worst ${at(1)}`);
  await page.close();
}
await site.close();
