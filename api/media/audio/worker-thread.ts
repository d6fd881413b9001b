import { rm } from 'node:fs/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { askWorker } from '../../platform/worker-thread.ts';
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
    const script = { name, moduleUrl: import.meta.url };
    const reply = await askWorker<Reply<Result>>(script, paths, signal);
    if ('result' in reply) return reply.result;
    throw new UnusableAudioError(reply.refusal.reason, reply.refusal.message);
  } catch (error) {
    await rm(paths.outputPath, { force: true });
    throw error;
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
