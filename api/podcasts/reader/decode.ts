import { gunzipSync, constants as zlib } from 'node:zlib';
import { mendPunctuation, utf16Of } from '../../platform/text-encoding.ts';
import { UnreadableError } from './feed.ts';

const MAX_UNPACKED_MB = 128;
const WESTERN = 'windows-1252';
const UTF8_RUN =
  /((?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}){1,999})/g;

const BINARY_KINDS: [RegExp, string][] = [
  [/^(ID3|OggS|fLaC|RIFF.{4}WAVE|.{4}ftyp|\xff[\xe2\xe3\xf0-\xfb])/s, 'an audio or video file'],
  [/^(\x89PNG|\xff\xd8\xff|GIF8|RIFF.{4}WEBP)/s, 'a picture'],
  [/^%PDF/, 'a PDF document'],
  [/^PK\p{Cc}/u, 'a ZIP archive'],
  [/^(\xff\xfe\0\0|\0\0\xfe\xff)/, 'UTF-32 text, which must be saved as UTF-8'],
];

function unpack(bytes: Uint8Array): Buffer {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) {
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }
  try {
    // A sync flush yields what there is of an archive that was cut off.
    const maxOutputLength = MAX_UNPACKED_MB * 2 ** 20;
    return gunzipSync(bytes, { maxOutputLength, finishFlush: zlib.Z_SYNC_FLUSH });
  } catch (error) {
    throw new UnreadableError(
      error instanceof RangeError
        ? `The document is larger than ${MAX_UNPACKED_MB} MB once unpacked.`
        : 'The document is compressed with gzip, but damaged.',
    );
  }
}

/** The standard name of an encoding, if it is known and no form of Unicode. */
function legacyEncoding(label = ''): string[] {
  try {
    const { encoding } = new TextDecoder(label.replace(/^(cp|win)-?(?=125\d)/i, 'windows-'));
    return encoding.startsWith('utf-') ? [] : [encoding];
  } catch {
    return [];
  }
}

function decodeStrictly(bytes: Buffer, encoding: string): string | undefined {
  try {
    // As a stream, so that a last character which was cut in half is no error.
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true });
  } catch {
    return undefined;
  }
}

function decodeBytes(bytes: Buffer, head: string, contentType: string | null): string {
  const utf16 = utf16Of(head);
  if (utf16) return new TextDecoder(utf16).decode(bytes);

  const named = [
    ...legacyEncoding(/<\?xml[^<>]*?encoding\s*=\s*["']\s*([\w:.-]+)/i.exec(head)?.[1]),
    ...legacyEncoding(/charset\s*=\s*["']?([\w:.-]+)/i.exec(contentType ?? '')?.[1]),
  ];
  // Labels lie, but other encodings are almost never valid UTF-8 by chance. Servers name the
  // Western one by default and any bytes fit it, so it comes last.
  const specific = named.filter((encoding) => encoding !== WESTERN);
  const isSevenBit = specific[0] === 'iso-2022-jp' && bytes.includes(0x1b);
  for (const encoding of isSevenBit ? specific : ['utf-8', ...specific]) {
    const text = decodeStrictly(bytes, encoding);
    if (text !== undefined) return text;
  }
  if (specific[0]) return new TextDecoder(specific[0]).decode(bytes);

  const western = bytes.toString('latin1');
  if (named.includes(WESTERN) && !/\xc3[\x80-\xbf]|\xe2\x80/.test(western)) return western;
  // UTF-8 with Western bytes pasted into it.
  return western.replace(UTF8_RUN, (run) => Buffer.from(run, 'latin1').toString());
}

/** The text of a document. `wanted` names it in errors, such as "a podcast feed". */
export function decodeDocument(input: Uint8Array, contentType: string | null, wanted: string) {
  const bytes = unpack(input);
  const head = bytes.toString('latin1', 0, 4096);
  const kind = BINARY_KINDS.find(([signature]) => signature.test(head))?.[1];
  if (kind) throw new UnreadableError(`This is not ${wanted} but ${kind}.`);

  const text = mendPunctuation(decodeBytes(bytes, head, contentType))
    .replaceAll('\0', '')
    .trim();
  if (!text) throw new UnreadableError(`This is not ${wanted}: it is empty.`);
  return text;
}
