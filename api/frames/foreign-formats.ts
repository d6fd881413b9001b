import { UnknownFormatError } from './frame.ts';
import { hasText } from './step.ts';

const CONTAINERS = [
  { name: 'WAV', at: 0, magic: 'RIFF' },
  { name: 'FLAC', at: 0, magic: 'fLaC' },
  { name: 'WebM or Matroska', at: 0, magic: '\x1a\x45\xdf\xa3' },
  { name: 'FLV', at: 0, magic: 'FLV\x01' },
  { name: 'MP4', at: 4, magic: 'ftyp' },
];
const OGG_CODECS = [
  { name: 'Ogg Vorbis', magic: '\x01vorbis' },
  { name: 'Ogg FLAC', magic: '\x7fFLAC' },
  { name: 'Ogg Speex', magic: 'Speex   ' },
  { name: 'Ogg Theora video', magic: '\x80theora' },
];

export const unknownFormat = (what: string) =>
  new UnknownFormatError(`The encoder sent ${what}, but MP3, AAC or Ogg Opus is needed.`);

export function refuseForeignContainer(bytes: Buffer): void {
  const found = CONTAINERS.find(({ at, magic }) => hasText(bytes, at, magic));
  if (found) throw unknownFormat(found.name);
}

export function refuseForeignOggCodec(firstPacket: Buffer): void {
  const found = OGG_CODECS.find(({ magic }) => hasText(firstPacket, 0, magic));
  if (found) throw unknownFormat(found.name);
}
