// The whole program of a worker. The build turns it into a string.
import { ARG_COUNT, ARGS, FAILED, FINISHED, HELPERS, JOB_WORDS, LOOP } from './board.js';
import { claim, instantiate, LETTERS, NEWS, nodeThreads, SLEEPERS } from './board.js';
import type { Loop, Mail } from './board.js';

/** Waking a thread costs more than the usual pause between two jobs, so it spins for this long. */
const SPIN_MS = 2;

const port = (nodeThreads()?.parentPort ?? self) as unknown as MessagePort;
const boards: { words: Int32Array; numbers: Float64Array; loops: Loop[] }[] = [];
let signals: Int32Array;
let rank = 0;
let lettersRead = 0;

function runOpenTasks(): void {
  for (const { words, numbers, loops } of boards) {
    for (let job = 0; job < words.length; job += JOB_WORDS) {
      for (let task; rank < words[job + HELPERS] && (task = claim(words, job, false)) >= 0;) {
        const first = job / 2 + ARGS;
        const args = [];
        for (let at = 0; at < words[job + ARG_COUNT]; at++) args.push(numbers[first + at]);
        try {
          loops[words[job + LOOP]](task, ...args);
        } catch {
          Atomics.store(words, job + FAILED, 1);
        }
        Atomics.add(words, job + FINISHED, 1);
      }
    }
  }
}

function serveUntilMail(): void {
  for (;;) {
    const news = Atomics.load(signals, NEWS);
    if (Atomics.load(signals, LETTERS) > lettersRead) return;
    runOpenTasks();
    const bedtime = performance.now() + SPIN_MS;
    while (Atomics.load(signals, NEWS) === news) {
      if (performance.now() < bedtime) continue;
      Atomics.add(signals, SLEEPERS, 1);
      Atomics.wait(signals, NEWS, news);
      Atomics.sub(signals, SLEEPERS, 1);
    }
  }
}

port.onmessage = ({ data: mail }: MessageEvent<Mail>) => {
  if (!mail) return port.close();
  if ('rank' in mail) {
    ({ signals, rank } = mail);
  } else {
    const loops = Object.values(instantiate(mail.module, mail.memory));
    boards.push({
      words: new Int32Array(mail.buffer),
      numbers: new Float64Array(mail.buffer),
      loops,
    });
    lettersRead++;
  }
  serveUntilMail();
};
