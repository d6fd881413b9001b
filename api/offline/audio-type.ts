export const HEAD_BYTES = 4096;

/* eslint-disable no-control-regex -- These are the files' own first bytes. */
const SIGNATURES: [RegExp, string][] = [
  [/^\xff[\xf0\xf1\xf8\xf9]/, 'audio/aac'],
  [/^(ID3[\x02-\x04]|\0*\xff[\xe2-\xe7\xf2-\xf7\xfa-\xfd])/, 'audio/mpeg'],
  [/^.{4}ftyp(M4[AB] |mp4|iso|dash|3gp|MSNV|f4a )/s, 'audio/mp4'],
  [/^OggS\0/, 'audio/ogg'],
  [/^fLaC/, 'audio/flac'],
  [/^RIFF.{4}WAVE/s, 'audio/wav'],
  [/^\x1aE\xdf\xa3/, 'audio/webm'],
];
/* eslint-enable no-control-regex */

/** Hosts call audio almost anything, and call error pages audio, so its first bytes decide. */
export function audioTypeOf(head: Buffer, statedType = ''): string | undefined {
  const text = head.toString('latin1', 0, HEAD_BYTES);
  const known = SIGNATURES.find(([signature]) => signature.test(text))?.[1];
  // An MP3 that was cut from a stream begins in the middle of a frame.
  const isCutMp3 = /^audio\/(mpeg|mp3)/i.test(statedType) && /\xff[\xf2\xf3\xfa\xfb]/.test(text);
  return known ?? (isCutMp3 ? 'audio/mpeg' : undefined);
}
