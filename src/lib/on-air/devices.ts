export interface InputChoice {
  /** Empty for the browser's default. */
  deviceId: string;
  kind: 'microphone' | 'line';
}

export const UNPLUGGED = 'The input was unplugged. Plug it back in, or choose another.';

const NO_INPUT = 'No input was found. Plug in a microphone or a mixer, then try again.';
const PROBLEMS: Partial<Record<string, string>> = {
  NotAllowedError:
    'The browser was not allowed to use your microphone. Allow it in the site settings beside the address bar, then try again.',
  NotFoundError: NO_INPUT,
  OverconstrainedError: 'That input is not there. Plug it back in, or choose another.',
  NotReadableError: 'The input cannot be opened. Close other programs that use it, then try again.',
};

export const explainInputFailure = (error: unknown) =>
  PROBLEMS[error instanceof Error ? error.name : ''] ??
  'The input could not be started. Check your connection, then try again.';

export const channelsOf = ({ kind }: InputChoice) => (kind === 'line' ? 2 : 1);

export function openDevice(choice: InputChoice) {
  // Processing made for speech pumps and muffles music.
  const isVoice = choice.kind === 'microphone';
  return navigator.mediaDevices.getUserMedia({
    audio: {
      deviceId: choice.deviceId ? { exact: choice.deviceId } : undefined,
      channelCount: channelsOf(choice),
      echoCancellation: isVoice,
      noiseSuppression: isVoice,
      autoGainControl: isVoice,
    },
  });
}

export function closeDevice(stream?: MediaStream) {
  for (const track of stream?.getTracks() ?? []) track.stop();
}

/** Empty until the visitor has allowed the use of one. */
export async function listDevices() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter(({ kind, deviceId }) => kind === 'audioinput' && deviceId);
}
