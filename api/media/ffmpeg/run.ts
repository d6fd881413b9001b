import { spawn } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { takeTurns } from './turns.ts';

const MAX_PARALLEL_RUNS = 2;
const KEPT_OUTPUT_CHARACTERS = 2000;

// What it rations is the machine's cores, so there is one for the whole process.
const inTurn = takeTurns(MAX_PARALLEL_RUNS);

/** Its message is for the operator's log. */
export class FfmpegError extends Error {
  /** There is no program at `FFMPEG_PATH`, which is a normal way to run Skywave. */
  readonly isMissing: boolean;

  constructor(message: string, isMissing = false) {
    super(message);
    this.isMissing = isMissing;
  }
}

interface Run {
  ffmpegPath: string;
  args: string[];
  timeLimitMs: number;
  signal: AbortSignal;
}

/** Live audio and pages come first. */
function lowerPriority(pid: number) {
  try {
    setPriority(pid, constants.priority.PRIORITY_LOW);
  } catch {
    // It has ended already, or the system forbids it; the run is good either way.
  }
}

async function runNow({ ffmpegPath, args, timeLimitMs, signal }: Run) {
  signal.throwIfAborted();
  const overdue = AbortSignal.timeout(timeLimitMs);
  const child = spawn(ffmpegPath, ['-nostdin', '-loglevel', 'error', '-y', ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
    signal: AbortSignal.any([signal, overdue]),
    killSignal: 'SIGKILL',
    windowsHide: true,
  });
  if (child.pid) lowerPriority(child.pid);

  let output = '';
  let failure: NodeJS.ErrnoException | undefined;
  child.on('error', (error) => (failure = error));
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    output = (output + text).slice(-KEPT_OUTPUT_CHARACTERS);
  });
  const code = await new Promise<number | null>((resolve) => child.on('close', resolve));

  signal.throwIfAborted();
  if (code === 0) return;
  if (failure?.code === 'ENOENT') {
    throw new FfmpegError(`There is no ffmpeg at "${ffmpegPath}". Set FFMPEG_PATH.`, true);
  }
  if (overdue.aborted) throw new FfmpegError(`ffmpeg was stopped after ${timeLimitMs} ms.`);
  throw new FfmpegError(`ffmpeg failed: ${failure?.message ?? output.trim()}`);
}

/** Settles only once the process is gone, so that nothing writes after the caller's clean-up. */
export const runFfmpeg = (run: Run) => inTurn(() => runNow(run));
