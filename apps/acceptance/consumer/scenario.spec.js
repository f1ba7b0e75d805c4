import { scenario } from './scenario.js';

test('trains and predicts', async () => {
  const { status, path, decisions, reloaded } = await scenario();
  expect([status, path.simd]).toEqual(['optimal', true]);
  expect(reloaded).toEqual(decisions);
});
