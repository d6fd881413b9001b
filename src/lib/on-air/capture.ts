import workletUrl from './capture.worklet.ts?worker&url';
import { CHANNELS, PROCESSOR_NAME, SAMPLE_RATE, type Block } from './sound.ts';

function contextFor(stream: MediaStream) {
  const context = new AudioContext({ sampleRate: SAMPLE_RATE, latencyHint: 'playback' });
  try {
    context.createMediaStreamSource(stream);
    return context;
  } catch {
    // Some versions of Firefox cannot resample an input, so the device's own rate must do.
    void context.close();
    return new AudioContext({ latencyHint: 'playback' });
  }
}

/** Gives stereo blocks without a break until it is closed, whatever is plugged into it. */
export async function startCapture(firstStream: MediaStream, onBlock: (block: Block) => void) {
  const context = contextFor(firstStream);
  try {
    await context.audioWorklet.addModule(workletUrl);
  } catch (error) {
    void context.close();
    throw error;
  }

  const mixer = new GainNode(context, { channelCountMode: 'explicit' });
  const processor = new AudioWorkletNode(context, PROCESSOR_NAME, {
    channelCount: CHANNELS,
    channelCountMode: 'explicit',
  });
  processor.port.onmessage = ({ data }: MessageEvent<Block>) => onBlock(data);
  // The processor's output is silent, but a browser may run only what leads to the speakers.
  mixer.connect(processor).connect(context.destination);

  let source: MediaStreamAudioSourceNode | undefined;
  return {
    /** With one channel, a microphone in one socket of a stereo interface reaches both ears. */
    plugIn(stream: MediaStream, channelCount: number) {
      source?.disconnect();
      mixer.channelCount = channelCount;
      source = context.createMediaStreamSource(stream);
      source.connect(mixer);
      void context.resume();
    },
    close: () => void context.close(),
  };
}

export type Capture = Awaited<ReturnType<typeof startCapture>>;
