import { existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { transformSync } from 'esbuild';
import { marked } from 'marked';
import { describe, expect, inject, test } from 'vitest';
import { ROOT, run, typeCheck } from './support/project.js';

const project = inject('project');
const listing = await run(ROOT, 'git', 'ls-files', '-co', '--exclude-standard', '*.md', 'docs');
const files = listing.split('\n').filter((path) => !/CHANGELOG/.test(path));

function parse(path) {
  const text = readFileSync(join(ROOT, path), 'utf8');
  if (path.endsWith('.ts')) return { blocks: [{ lang: 'ts', text }], links: [] };
  const tokens = [];
  marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token));
  return {
    blocks: tokens.filter(({ type, lang }) => type === 'code' && /^(ts|js|sh)$/.test(lang)),
    links: tokens.map(({ href }) => href).filter((href) => href && !/^\w+:|^#/.test(href)),
  };
}

// A page's blocks run in order in one folder, so that a block may use the files of an earlier one.
const pages = files
  .filter((path) => /\.(md|ts)$/.test(path))
  .map((path) => {
    const { blocks, links } = parse(path);
    const folder = mkdtempSync(join(project, `${path.replace(/\W/g, '-')}-`));
    const scripts = blocks.map(({ lang, text }, at) => {
      const script = join(folder, `block-${at + 1}.${lang}`);
      writeFileSync(script, text);
      return script;
    });
    return { path, folder, scripts, links };
  });

function execute(folder, script) {
  if (script.endsWith('.sh')) return run(folder, 'bash', '-euo', 'pipefail', script);
  writeFileSync(`${script}.mjs`, transformSync(readFileSync(script), { loader: 'ts' }).code);
  return run(folder, 'node', `${script}.mjs`);
}

describe.each(pages)('$path', ({ path, folder, scripts, links }) => {
  for (const script of scripts) {
    test(`${relative(folder, script)} runs`, () =>
      expect(execute(folder, script)).resolves.toBeTypeOf('string'));
  }

  test('its links lead somewhere', () => {
    const targets = links.map((href) => join(ROOT, dirname(path), href.split('#')[0]));
    expect(targets.filter((target) => !existsSync(target))).toEqual([]);
  });
});

test('every TypeScript block and example type-checks', async () => {
  const sources = pages.flatMap(({ scripts }) => scripts.filter((name) => name.endsWith('.ts')));
  expect(sources.length).toBeGreaterThan(5);
  const node = ['--typeRoots', join(ROOT, 'node_modules/@types'), '--types', 'node'];
  expect(await typeCheck(project, ...node, '--skipLibCheck', ...sources)).toBe('');
});
