#!/usr/bin/env node
// Compiling the command takes as long as a small fit, so the build keeps its bytecode for the Node
// that it ran on. Any other Node compiles the source, as usual.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

/** What the build makes of `main.ts`. A cached script cannot `import()`, so it is handed a way. */
type Main = (load: NodeJS.Require, importModule: (name: string) => Promise<unknown>) => void;

const filename = join(__dirname, 'main.js');
export const bytecode = `${filename}.${process.version}-${process.platform}-${process.arch}.cache`;
export const script = new Script(readFileSync(filename, 'utf8'), {
  filename,
  cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
});
(script.runInThisContext() as Main)(require, (name) => import(name));
