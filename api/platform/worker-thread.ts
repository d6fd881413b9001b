import { once } from 'node:events';
import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';

/** Runs the script of that name beside `moduleUrl` off the event loop, and gives its one message. */
export async function askWorker<Reply>(
  { name, moduleUrl }: { name: string; moduleUrl: string },
  workerData: unknown,
  signal?: AbortSignal,
): Promise<Reply> {
  signal?.throwIfAborted();
  // .ts when run from source, .js once compiled.
  const beside = (url: string, file: string) => new URL(`./${file}${extname(url)}`, url);
  const worker = new Worker(beside(import.meta.url, 'worker-start'), {
    argv: [beside(moduleUrl, name).href],
    workerData,
    // Flags meant for the main script (--input-type, --watch) can stop a worker from starting.
    execArgv: [],
  });
  const exit = once(worker, 'exit').then(([code]) => {
    throw new Error(`${name} exited with code ${String(code)} before it answered.`);
  });
  try {
    const messages = await Promise.race([once(worker, 'message', { signal }), exit]);
    return messages[0] as Reply;
  } finally {
    // Only a stopped worker is sure not to write again after its caller's clean-up.
    await worker.terminate();
  }
}
