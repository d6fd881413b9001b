import { spawn } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import pLimit from 'p-limit';
import { HOUR_MS } from '../../platform/units.ts';
import { tether } from './tether.ts';

const MAX_PARALLEL_RUNS = 2;
const KEPT_OUTPUT_CHARACTERS = 256_000;
const REPORTED_LINES = 4;
/** Enough to encode the longest recording at four times real time. */
const TIME_LIMIT_MS = 3 * HOUR_MS;

// What it rations is the machine's cores, so there is one for the whole process.
const inTurn = pLimit(MAX_PARALLEL_RUNS);
const inBriefTurn = pLimit(MAX_PARALLEL_RUNS);

/** Its message is for the operator's log. */
export class FfmpegError extends Error {
  /** There is no program at `FFMPEG_PATH`, which is a normal way to run Skywave. */
  readonly isMissing: boolean;

  constructor(message: string, isMissing = false) {
    super(message);
    this.isMissing = isMissing;
  }

  /** The message for a creator, without the server's paths. */
  get reason() {
    if (this.isMissing) return 'ffmpeg is no longer installed.';
    return this.message.replace(/(file:|spawn ).*?(\.tmp:?| E[A-Z]+)| @ (0x)?[0-9a-f]+/g, '');
  }
}

interface Run {
  ffmpegPath: string;
  args: string[];
  timeLimitMs?: number;
  signal?: AbortSignal;
  /** Someone is waiting for it, so it does not queue behind encodings. */
  isBrief?: boolean;
}

/** Live audio and pages come first. */
function lowerPriority(pid: number) {
  try {
    setPriority(pid, constants.priority.PRIORITY_LOW);
  } catch {
    // It has ended already, or the system forbids it; the run is good either way.
  }
}

async function runNow({ ffmpegPath, args, timeLimitMs = TIME_LIMIT_MS, signal, isBrief }: Run) {
  signal?.throwIfAborted();
  const overdue = AbortSignal.timeout(timeLimitMs);
  const child = spawn(ffmpegPath, ['-nostdin', '-hide_banner', '-nostats', '-y', ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
    signal: signal ? AbortSignal.any([signal, overdue]) : overdue,
    killSignal: 'SIGKILL',
    windowsHide: true,
  });
  tether(child);
  if (child.pid && !isBrief) lowerPriority(child.pid);

  let output = '';
  let failure: NodeJS.ErrnoException | undefined;
  child.on('error', (error) => (failure = error));
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    output = (output + text).slice(-KEPT_OUTPUT_CHARACTERS);
  });
  const code = await new Promise<number | null>((resolve) => child.on('close', resolve));

  signal?.throwIfAborted();
  if (code === 0) return output;
  if (failure?.code === 'ENOENT') {
    throw new FfmpegError(`There is no ffmpeg at "${ffmpegPath}". Set FFMPEG_PATH.`, true);
  }
  if (overdue.aborted) throw new FfmpegError(`ffmpeg was stopped after ${timeLimitMs} ms.`);
  // Indented lines only describe the files.
  const complaints = output.match(/^(?!Input #|Output #|Stream mapping)\S.{0,300}/gm) ?? [];
  const cause = failure?.message ?? complaints.slice(-REPORTED_LINES).join(' ');
  throw new FfmpegError(`ffmpeg failed: ${cause}`);
}

/** Gives ffmpeg's log, once the process is gone, so that nothing writes after a clean-up. */
export const runFfmpeg = (run: Run) => (run.isBrief ? inBriefTurn : inTurn)(() => runNow(run));
