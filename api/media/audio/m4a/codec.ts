import { damaged, unsupported } from '../unusable-audio-error.ts';
import type { Box } from './boxes.ts';
import { sampleTableOf } from './tracks.ts';

const EXPORT_AS_AAC = 'Export it as MP3, M4A (AAC) or WAV and upload that.';
const PROTECTED = ['drms', 'enca', 'aavd'];

const SAMPLE_ENTRIES: [pattern: RegExp, codec: string][] = [
  [/^Opus$/, 'Opus'],
  [/^fLaC$/, 'FLAC'],
  [/^ac-3$/, 'Dolby Digital (AC-3)'],
  [/^ec-3$/, 'Dolby Digital Plus (E-AC-3)'],
  [/^(samr|sawb)$/, 'AMR'],
  [/^apac$/, 'Apple spatial (APAC)'],
  [/^dts.$/, 'DTS'],
  [/^\.mp3$/, 'MP3'],
  [/^([ifl]pcm|sowt|twos|in24|in32|fl32|fl64|raw )$/, 'uncompressed PCM'],
];

// The registered object types that share the `mp4a` sample entry.
const MPEG4_AUDIO = 0x40;
const MPEG2_AAC = [0x66, 0x67];
const OBJECT_TYPES: Record<number, string> = {
  0x69: 'MP3',
  0x6b: 'MP3',
  0xa9: 'DTS',
  0xdd: 'Vorbis',
};

// Kinds of MPEG-4 audio (ISO 14496-3, table 1.17): Main, LC, HE and HE v2 play in browsers.
const PLAYABLE_AUDIO_TYPES = [1, 2, 5, 29];
const AUDIO_TYPES: Record<number, string> = {
  4: 'AAC-LTP',
  23: 'AAC-LD',
  36: 'MPEG-4 ALS',
  39: 'AAC-ELD',
  42: 'xHE-AAC',
};

/** Refuses by name every codec but the AAC that all browsers and podcast apps play. */
export function requireAac(track: Box): void {
  const [entry] = sampleTableOf(track).require('stsd').children(8);
  if (!entry) throw damaged();
  if (entry.type === 'alac') {
    throw unsupported(
      'Apple Lossless (ALAC) audio',
      `Most browsers cannot play it. ${EXPORT_AS_AAC} For future iPhone recordings, open ` +
        'Settings > Apps > Voice Memos > Audio Quality and switch from Lossless to Compressed.',
    );
  }
  if (PROTECTED.includes(entry.type)) {
    throw unsupported('copy-protected (DRM)', 'Upload an unprotected MP3, M4A or WAV instead.');
  }
  const codec = entry.type === 'mp4a' ? mpeg4CodecOf(entry) : otherCodecOf(entry);
  if (codec !== 'AAC') throw unsupported(`an MP4 with ${codec} sound`, EXPORT_AS_AAC);
}

function otherCodecOf(entry: Box): string {
  const known = SAMPLE_ENTRIES.find(([pattern]) => pattern.test(entry.type));
  return known?.[1] ?? `"${entry.type.replace(/[^\w .-]/g, '?')}"`;
}

/** Follows the nested descriptors of the `esds` box (ISO 14496-1, section 7.2.6). */
function mpeg4CodecOf(entry: Box): string {
  // QuickTime has three layouts for the fields before `esds`, and may wrap it in another box.
  const bytes = entry.file.bytes(entry.bodyStart, Math.min(entry.end - entry.bodyStart, 4096));
  const found = bytes.indexOf('esds');
  if (found < 0) throw damaged();
  let position = found + 8;
  const next = () => {
    const byte = bytes[position++];
    if (byte === undefined) throw damaged();
    return byte;
  };
  const skip = (count: number) => (position += count);
  const enter = (tag: number) => {
    if (next() !== tag) throw damaged();
    while (next() & 0x80); // the length, seven bits at a time
  };

  enter(3);
  skip(2);
  const streamFlags = next();
  if (streamFlags & 0x80) skip(2);
  if (streamFlags & 0x40) skip(next());
  if (streamFlags & 0x20) skip(2);
  enter(4);
  const objectType = next();
  if (MPEG2_AAC.includes(objectType)) return 'AAC';
  if (objectType !== MPEG4_AUDIO) return OBJECT_TYPES[objectType] ?? 'non-AAC';
  skip(12);
  enter(5);
  const config = (next() << 8) | next();
  const audioType = config >> 11 === 31 ? 32 + ((config >> 5) & 63) : config >> 11;
  if (PLAYABLE_AUDIO_TYPES.includes(audioType)) return 'AAC';
  return AUDIO_TYPES[audioType] ?? `MPEG-4 type ${audioType}`;
}
