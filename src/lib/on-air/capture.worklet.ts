// Runs on the audio thread, whose clock, unlike a timer, keeps going in a background tab.
import { BLOCK_FRAMES, CHANNELS, PROCESSOR_NAME, type Block } from './sound.ts';

declare const sampleRate: number;
declare const AudioWorkletProcessor: new () => { port: MessagePort };
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;

const TURN_FRAMES = 128;

class CaptureProcessor extends AudioWorkletProcessor {
  #samples = new Float32Array(CHANNELS * BLOCK_FRAMES);
  #filledFrames = 0;

  /** An unplugged input has no channels. It yields silence, which keeps the show on air. */
  process([channels = []]: Float32Array[][]) {
    for (const [index, channel] of channels.entries()) {
      this.#samples.set(channel, index * BLOCK_FRAMES + this.#filledFrames);
    }
    this.#filledFrames += TURN_FRAMES;
    if (this.#filledFrames === BLOCK_FRAMES) this.#handOver();
    return true;
  }

  #handOver() {
    const samples = this.#samples;
    const peak = samples.reduce((loudest, sample) => Math.max(loudest, Math.abs(sample)), 0);
    this.port.postMessage({ samples, sampleRate, peak } satisfies Block, [samples.buffer]);
    this.#samples = new Float32Array(CHANNELS * BLOCK_FRAMES);
    this.#filledFrames = 0;
  }
}

registerProcessor(PROCESSOR_NAME, CaptureProcessor);
