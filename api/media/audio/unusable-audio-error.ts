export type UnusableReason = 'empty' | 'not-audio' | 'cut-off' | 'unsupported';

/** The message names the cause and the fix, in words for the creator. */
export class UnusableAudioError extends Error {
  override name = 'UnusableAudioError';
  readonly reason: UnusableReason;

  constructor(reason: UnusableReason, message: string) {
    super(message);
    this.reason = reason;
  }
}

export function empty(cause: string): UnusableAudioError {
  return new UnusableAudioError('empty', `${cause}. Export the recording again and upload that.`);
}

export function notAudio(kind?: string): UnusableAudioError {
  const cause = kind ? `This file is ${kind}, not audio` : 'This file is not audio';
  return new UnusableAudioError('not-audio', `${cause}. Choose an MP3, M4A or WAV file.`);
}

export function cutOff(evidence: string): UnusableAudioError {
  return new UnusableAudioError(
    'cut-off',
    `This file is cut off: ${evidence}. Copy or export the recording again and upload that.`,
  );
}

export function damaged(): UnusableAudioError {
  return new UnusableAudioError(
    'cut-off',
    'This file is damaged or cut off. Copy or export the recording again and upload that.',
  );
}

export function unsupported(
  kind: string,
  fix = 'Export it as MP3, M4A or WAV and upload that.',
): UnusableAudioError {
  return new UnusableAudioError(
    'unsupported',
    `This file is ${kind}, which cannot be published. ${fix}`,
  );
}

export function shorterThanPromised(heldSeconds: number, promisedSeconds: number) {
  const [held, promised] = [clock(heldSeconds), clock(promisedSeconds)];
  return cutOff(
    held === promised ? 'its end is missing' : `it should last ${promised} but holds only ${held}`,
  );
}

function clock(totalSeconds: number): string {
  const whole = Math.round(totalSeconds);
  const hours = Math.floor(whole / 3600);
  const minutes = String(Math.floor(whole / 60) % 60);
  const seconds = String(whole % 60).padStart(2, '0');
  return hours > 0 ? `${hours}:${minutes.padStart(2, '0')}:${seconds}` : `${minutes}:${seconds}`;
}
