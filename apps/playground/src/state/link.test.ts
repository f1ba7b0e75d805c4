import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromLink, toLink } from './link.js';
import { defaultsFor } from './presets.js';
import { STOPS } from './settings.js';

test('a link restores the settings', () => {
  const change = {
    C: 0.25,
    hard: false,
    code: '(a, b) => a & b # 100%',
    edits: { 3: null, 40: [1, -2, 2] },
  };
  for (const stop of Object.keys(STOPS)) {
    const settings = { ...defaultsFor('learn', stop), ...change };
    expect(fromLink(toLink(settings))).toEqual({ settings, damaged: [] });
  }
});

test.each([
  'size=1e9',
  'size=10.5',
  'C=',
  'gamma=NaN',
  'part=constructor',
  'toString=1',
  'edits={"1":[9,0,0]}',
])('%s falls back to the default', (fragment) => {
  expect(fromLink(fragment)).toEqual({
    settings: defaultsFor('explore'),
    damaged: [fragment.split('=')[0]],
  });
});

test('a link cut anywhere gives settings that are sound', () => {
  const link = toLink({ ...defaultsFor('learn', 'smo'), size: 150, edits: { 7: [0.5, 1, 1] } });
  const property = fc.property(fc.nat(link.length), (length) => {
    expect(fromLink(toLink(fromLink(link.slice(0, length)).settings)).damaged).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});
