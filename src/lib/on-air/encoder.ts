import type { Block } from './sound.ts';

export type Mp3Frame = Uint8Array<ArrayBuffer>;
export type EncoderCommand = Block | 'finish';
export type EncoderReport = Mp3Frame | 'ready' | 'finished';

/** Turns blocks into whole MP3 frames on another thread. Resolves once that has loaded. */
export async function startEncoder(onFrame: (frame: Mp3Frame) => void, onFailure: () => void) {
  const worker = new Worker(new URL('./encoder.worker.ts', import.meta.url), { type: 'module' });
  const send = (command: EncoderCommand) => worker.postMessage(command);
  const reported = (awaited: EncoderReport) =>
    new Promise<void>((resolve, reject) => {
      worker.addEventListener('error', () => reject(new Error('The MP3 encoder failed.')));
      worker.addEventListener('message', ({ data }) => {
        if (data === awaited) resolve();
      });
    });

  await reported('ready');
  worker.addEventListener('error', onFailure);
  worker.addEventListener('message', ({ data }: MessageEvent<EncoderReport>) => {
    if (typeof data !== 'string') onFrame(data);
  });

  return {
    encode: (block: Block) => send(block),
    /** Resolves after the last frame. */
    finish() {
      send('finish');
      return reported('finished');
    },
    close: () => worker.terminate(),
  };
}
