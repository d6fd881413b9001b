import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { extname } from 'node:path';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { UnusableAudioError, type UnusableReason } from './unusable-audio-error.ts';

interface Paths {
  inputPath: string;
  outputPath: string;
}

// Errors lose their class between threads, so a refusal travels as data.
type Reply<Result> = { result: Result } | { refusal: { reason: UnusableReason; message: string } };

/** Runs one of this folder's workers to its end, and removes its output if it fails. */
export async function runWorker<Result>(
  name: 'prepare-worker' | 'encode-worker' | 'remux-worker',
  paths: Paths,
  signal?: AbortSignal,
): Promise<Result> {
  try {
    signal?.throwIfAborted();
    // .ts when run from source, .js once compiled.
    const url = new URL(`./${name}${extname(import.meta.url)}`, import.meta.url);
    const reply = await replyFrom<Result>(url, paths, signal);
    if ('result' in reply) return reply.result;
    throw new UnusableAudioError(reply.refusal.reason, reply.refusal.message);
  } catch (error) {
    await rm(paths.outputPath, { force: true });
    throw error;
  }
}

async function replyFrom<Result>(url: URL, paths: Paths, signal?: AbortSignal) {
  // Flags meant for the main script (--input-type, --watch) can stop a worker from starting.
  const worker = new Worker(url, { workerData: paths, execArgv: [] });
  const exit = once(worker, 'exit').then(([code]) => {
    throw new Error(`The audio worker exited with code ${String(code)} before it answered.`);
  });
  try {
    const messages = await Promise.race([once(worker, 'message', { signal }), exit]);
    return messages[0] as Reply<Result>;
  } finally {
    // Only a stopped worker is sure not to write again after the clean-up.
    await worker.terminate();
  }
}

/** The worker's side of `runWorker`. */
export async function answerParent<Result>(
  work: (inputPath: string, outputPath: string) => Promise<Result>,
): Promise<void> {
  const { inputPath, outputPath } = workerData as Paths;
  let reply: Reply<Result>;
  try {
    reply = { result: await work(inputPath, outputPath) };
  } catch (error) {
    if (!(error instanceof UnusableAudioError)) throw error;
    reply = { refusal: { reason: error.reason, message: error.message } };
  }
  parentPort?.postMessage(reply);
}
