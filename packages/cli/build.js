// Builds the command from the sources of all the packages, into the folder named (default: dist).
// Finding and compiling modules takes longer than a small fit, so it is one script with its bytecode.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { devNull } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** The outside packages in the bundle, by the folder that depends on them. */
const BUNDLED = {
  '.': ['commander', 'picocolors'],
  '../model': ['@exodus/bytes', 'fastest-levenshtein', 'papaparse'],
};

function licences() {
  return Object.entries(BUNDLED).flatMap(([folder, names]) =>
    names.map((name) => {
      const file = createRequire(here(`${folder}/package.json`))
        .resolve.paths(name)
        .flatMap((modules) => ['LICENSE', 'LICENSE.md'].map((base) => `${modules}/${name}/${base}`))
        .find(existsSync);
      return `${name}\n\n${readFileSync(file, 'utf8')}`;
    }),
  );
}

/** The report's libraries are ES modules, and are installed beside the command. */
const reportApart = {
  name: 'report-apart',
  setup: (bundler) =>
    bundler.onResolve({ filter: /report\/page\.js$/ }, () => ({
      path: './report.mjs',
      external: true,
    })),
};

async function bundle(entry, format) {
  const { outputFiles } = await build({
    ...{ bundle: true, minify: true, write: false, platform: 'node', target: 'es2022', format },
    entryPoints: [here(entry)],
    tsconfig: here('../../tsconfig.json'),
    external: ['@observablehq/plot', 'linkedom'],
    plugins: [reportApart],
  });
  return outputFiles[0].text;
}

/** Trains once on a few rows, and saves the bytecode of all that ran. */
function saveBytecode(launcher) {
  const program = `
    const { script, bytecode } = require(${JSON.stringify(launcher)});
    process.on('exit', () => require('node:fs').writeFileSync(bytecode, script.createCachedData()));`;
  const rows = Array.from({ length: 300 }, (_, i) => `${i % 2} 1:${Math.sin(i)} 2:${i % 3}\n`);
  const args = ['-e', program, 'train', '-', '-o', devNull];
  execFileSync(process.execPath, args, { input: rows.join(''), stdio: 'pipe' });
}

const main = (await bundle('src/main.ts', 'cjs')).replace(/\bimport\(/g, 'importModule(');
const files = {
  'svm.js': await bundle('src/svm.ts', 'cjs'),
  'main.js': `(function (require, importModule) {${main}})`,
  'report.mjs': await bundle('src/report/page.ts', 'esm'),
  // Node starts CommonJS sooner than an ES module.
  'package.json': '{ "type": "commonjs" }\n',
  'LICENSES.txt': licences().join('\n\n'),
};
const outDir = process.argv[2] ?? here('dist');
rmSync(outDir, { recursive: true, force: true });
mkdirSync(outDir, { recursive: true });
for (const [name, text] of Object.entries(files)) {
  writeFileSync(resolve(outDir, name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
}
saveBytecode(resolve(outDir, 'svm.js'));
