// Compiles each `assembly/NAME.entry.ts` of the package in the current folder (or of those named)
// into `src/wasm/NAME.generated.ts`, so that bundles carry the bytes and need no asset file.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import asc from 'assemblyscript/asc';

// Every module imports one shared memory and keeps nothing of its own in it.
const flags = `-O3 --converge --noAssert --runtime stub --enable simd,threads --importMemory
  --sharedMemory --noExportMemory --initialMemory 1 --maximumMemory 65536 --outFile out.wasm`;

/** A decorator on a function is not TypeScript, so the sources ask for inlining in a comment. */
function readFile(name, folder) {
  try {
    return readFileSync(resolve(folder, name), 'utf8').replace(/^\/\/ @inline$/gm, '@inline');
  } catch {
    return null;
  }
}

async function compile(folder, entry) {
  let bytes;
  const { error, stderr } = await asc.main([entry, '--baseDir', folder, ...flags.split(/\s+/)], {
    readFile,
    writeFile: (_name, contents) => void (bytes = contents),
  });
  if (error) throw new Error(`${entry} does not compile:\n${stderr}`);
  return bytes;
}

for (const root of process.argv.length > 2 ? process.argv.slice(2) : ['.']) {
  const folder = join(root, 'assembly');
  mkdirSync(join(root, 'src/wasm'), { recursive: true });
  for (const entry of readdirSync(folder).filter((name) => name.endsWith('.entry.ts'))) {
    // Decimal bytes gzip smaller than base64, and need no decoder.
    const source = `export default [${(await compile(folder, entry)).join(',')}] as number[];\n`;
    writeFileSync(join(root, `src/wasm/${basename(entry, '.entry.ts')}.generated.ts`), source);
  }
}
