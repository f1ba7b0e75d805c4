// Turns each `assembly/NAME.entry.ts` and each `NAME.worker.ts` of the package in the current folder
// (or of those named) into `src/embedded/NAME.generated.ts`, so that bundles need no asset file.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import asc from 'assemblyscript/asc';
import { buildSync } from 'esbuild';

// Every module imports one shared memory and keeps nothing of its own in it.
const flags = `-O3 --shrinkLevel 1 --converge --noAssert --runtime stub --enable simd,threads --importMemory
  --sharedMemory --noExportMemory --initialMemory 1 --maximumMemory 65536 --outFile out.wasm`;

/** A decorator on a function is not TypeScript, so the sources ask for inlining in a comment. */
function readFile(name, folder) {
  try {
    return readFileSync(resolve(folder, name), 'utf8').replace(/^\/\/ @inline$/gm, '@inline');
  } catch {
    return null;
  }
}

/**
 * WebAssembly has no generic exports, so an entry's `export { loop } from './file'` of a `loop<T>`
 * becomes `loop_f32` and `loop_f64`.
 */
function specialize(entry, folder) {
  return entry.replace(/^export \{(.+)\} from '(.+)';$/gm, (_line, names, file) => {
    const source = readFile(`${file}.ts`, folder);
    const exports = names.match(/\w+/g).flatMap((name) => {
      const generic = new RegExp(`export function ${name}<.+?>\\((.*?)\\): (\\w+) \\{`, 's');
      const [, params, result] = generic.exec(source) ?? [];
      if (!params) return `export { ${name} };`;
      const args = params.replace(/: \w+/g, '').replace(/,\s*$/, '');
      const body = (type) => `{ ${result === 'void' ? '' : 'return'} ${name}<${type}>(${args}); }`;
      return ['f32', 'f64'].map(
        (type) => `export function ${name}_${type}(${params}): ${result} ${body(type)}`,
      );
    });
    return [`import {${names}} from '${file}';`, ...exports].join('\n');
  });
}

async function compile(folder, entry) {
  let bytes;
  const { error, stderr } = await asc.main([entry, '--baseDir', folder, ...flags.split(/\s+/)], {
    readFile: (name, base) =>
      name === entry ? specialize(readFile(name, base), base) : readFile(name, base),
    writeFile: (_name, contents) => void (bytes = contents),
  });
  if (error) throw new Error(`${entry} does not compile:\n${stderr}`);
  return bytes;
}

/** The printable characters but `"#\~`, from the commonest in minified JavaScript to the rarest. */
const LETTERS =
  "etrn,osia=l() .ucf;:hmd[]{}p+0ygwb*v1&>?<A2kM-x!E|3$/`46FSIORzTNjq5LPBC_V8GWYQKXUJ9D7ZH%'^@";

/**
 * A module that exports the bytes. Common bytes are spelled with common letters, which suit the codes
 * that gzip picks for the JavaScript around them: that is a third smaller than base64.
 */
function moduleOf(bytes) {
  const counts = new Map();
  for (const byte of bytes) counts.set(byte, (counts.get(byte) ?? 0) + 1);
  const ranked = [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a));
  const letters = Array.from({ length: 256 }, (_, byte) => LETTERS[ranked.indexOf(byte)]);
  const spell = (byte) => letters[byte] ?? `~${byte.toString(16).padStart(2, '0')}`;
  const alphabet = JSON.stringify(letters.map((letter) => letter ?? '#').join(''));
  return `const decode = (text: string) => text.match(/~..|./g)!.map((code) => code[1] ? parseInt(code.slice(1), 16) : ${alphabet}.indexOf(code));
export default /* @__PURE__ */ decode(${JSON.stringify(Array.from(bytes, spell).join(''))});\n`;
}

function list(folder, suffix) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(suffix));
}

for (const root of process.argv.length > 2 ? process.argv.slice(2) : ['.']) {
  const embed = (name, code) =>
    writeFileSync(join(root, `src/embedded/${name}.generated.ts`), code);
  mkdirSync(join(root, 'src/embedded'), { recursive: true });

  for (const entry of list(join(root, 'assembly'), '.entry.ts')) {
    const bytes = await compile(join(root, 'assembly'), entry);
    embed(basename(entry, '.entry.ts'), moduleOf(bytes));
  }
  for (const entry of list(join(root, 'src'), '.worker.ts')) {
    const options = { bundle: true, minify: true, write: false, target: 'es2022' };
    const { outputFiles } = buildSync({ ...options, entryPoints: [join(root, 'src', entry)] });
    embed(
      basename(entry, '.worker.ts'),
      `export default ${JSON.stringify(outputFiles[0].text)} as string;\n`,
    );
  }
}
