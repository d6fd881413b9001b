import type { AssetFormat } from '../formats.ts';
import { skipId3Tags } from './id3.ts';
import type { InputFile } from './input-file.ts';
import type { AudioFormat } from './prepared-audio.ts';
import { empty, notAudio, unsupported } from './unusable-audio-error.ts';

/* eslint-disable no-control-regex -- these patterns match binary signatures */

/** Those with a format are the containers that ffmpeg is trusted to open. */
type Signatures = [pattern: RegExp, kind: string, format?: AssetFormat][];

const MP4 = /^(\0...(ftyp|moov)|\0\0\0.wide)/s;

const OTHER_MEDIA: Signatures = [
  [/^fLaC/, 'FLAC audio', 'flac'],
  [/^OggS.*OpusHead/s, 'Ogg Opus audio', 'ogg'],
  [/^OggS.*\x80theora/s, 'an Ogg video', 'ogg'],
  [/^OggS.*\x01vorbis/s, 'Ogg Vorbis audio', 'ogg'],
  [/^OggS/, 'Ogg audio', 'ogg'],
  [/^FORM....AIF[FC]/s, 'AIFF audio', 'aiff'],
  [/^\xff[\xf0\xf1\xf8\xf9]/, 'raw AAC (ADTS) audio', 'aac'],
  [/^ADIF/, 'raw AAC (ADIF) audio'],
  [/^\x1a\x45\xdf\xa3.*webm/s, 'a WebM recording', 'webm'],
  [/^\x1a\x45\xdf\xa3/, 'a Matroska (MKV or MKA) recording', 'mkv'],
  [/^\x30\x26\xb2\x75\x8e\x66\xcf\x11/, 'Windows Media (WMA or WMV)'],
  [/^caff/, 'Core Audio (CAF)'],
  [/^#!AMR/, 'AMR audio'],
  [/^\.snd/, 'Sun AU audio'],
  [/^wvpk/, 'WavPack audio'],
  [/^MAC .[\x0e-\x10]/s, "Monkey's Audio (APE)"],
  [/^(MPCK|MP\+[\x07\x17])/, 'Musepack audio'],
  [/^TTA1/, 'True Audio (TTA)'],
  [/^(DSD \x1c|FRM8)/, 'DSD audio'],
  [/^(\.RMF|\.ra\xfd)/, 'RealAudio'],
  [/^MThd/, 'a MIDI score'],
  [/^\x0b\x77...[\x30-\x47\x80-\x87]/s, 'Dolby Digital (AC-3) audio'],
  [/^\x7f\xfe\x80\x01/, 'DTS audio'],
  [/^riff\x2e\x91\xcf\x11/, 'Wave64 audio'],
  [/^RIFX....WAVE/s, 'a big-endian (RIFX) WAV'],
  [/^RIFF....AVI /s, 'an AVI video'],
  [/^FLV\x01/, 'a Flash video'],
  [/^\x00\x00\x01[\xba\xb3]/, 'an MPEG video'],
  [/^G[\x00\x40\x1f].{186}G.{187}G/s, 'an MPEG transport stream'],
];

const NOT_MEDIA: Signatures = [
  [/^(\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*)/s, 'a picture'],
  [/^....ftyp(hei[cxms]|mif1|msf1|avi[fs])/s, 'a picture'],
  [/^%PDF-/, 'a PDF document'],
  [/^PK(\x03\x04|\x05\x06)/, 'a ZIP archive or an office document'],
  [/^(Rar!|7z\xbc\xaf|\x1f\x8b\x08|.{257}ustar)/s, 'an archive'],
  [/^SQLite format 3\x00.{52}AUDY/s, 'an Audacity project'],
];

/* eslint-enable no-control-regex */

/**
 * Picks the reader from the first bytes, and refuses other formats by name. MP3 has no signature,
 * so it is the answer for whatever is left, and its reader has the last word.
 */
export function identify(file: InputFile): AudioFormat {
  if (file.sizeBytes === 0) throw empty('This file is empty');
  // Taggers put ID3 in front of any format.
  const start = skipId3Tags(file, 0);
  const head = file.bytes(start, 512).toString('latin1');

  const otherMedia = kindOf(head, OTHER_MEDIA);
  if (otherMedia) throw unsupported(otherMedia);
  // After a tag whose size is too small comes the rest of that tag, often its cover picture.
  const notMedia = start === 0 && kindOf(head, NOT_MEDIA);
  if (notMedia) throw notAudio(notMedia);

  if (/^(RIFF|RF64|BW64)....WAVE/s.test(head)) return 'wav';
  if (!MP4.test(head)) return 'mp3';
  if (start > 0) throw unsupported('an M4A with an MP3 tag in front of it');
  return 'm4a';
}

export function convertibleFormatIn(file: InputFile): AssetFormat | undefined {
  const head = file.bytes(skipId3Tags(file, 0), 64).toString('latin1');
  return MP4.test(head) ? 'mp4' : OTHER_MEDIA.find(([pattern]) => pattern.test(head))?.[2];
}

/** Names a file that has turned out to hold no MP3 frames, if it is text. */
export function kindOfText(file: InputFile): string | undefined {
  const head = file.bytes(0, 512);
  if (head.some((byte) => byte < 9 || (byte > 13 && byte < 32) || byte === 0xff)) return undefined;
  return kindOf(head.toString().trimStart(), [
    [/^<(!doctype html|html|head|body)/i, 'a web page'],
    [/^(#EXTM3U|\[playlist\])/i, 'a playlist'],
    [/^/, 'text'],
  ]);
}

function kindOf(head: string, signatures: Signatures): string | undefined {
  return signatures.find(([pattern]) => pattern.test(head))?.[1];
}
