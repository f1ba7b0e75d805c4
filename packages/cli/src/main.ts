import { createProgram } from './arguments/program.js';
import { inFlags, paint } from './terminal/print.js';

function fail(error: unknown): void {
  // A reader that has seen enough, such as `head`, is no failure.
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'EPIPE') process.exit(0);
  const message = error instanceof Error ? error.message : String(error);
  process.stderr.write(`${paint(2).red('error:')} ${inFlags(message)}\n`);
  process.exit(1);
}

process.on('uncaughtException', fail);
createProgram().parseAsync().catch(fail);
