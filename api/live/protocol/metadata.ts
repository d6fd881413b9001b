import { trackTitle } from '../../frames/index.ts';
import { guessText } from './text.ts';

/** The title in a request to /admin/metadata. An empty one clears what is playing. */
export function readNowPlaying(query: Map<string, Buffer>): string {
  const charset = query.get('charset')?.toString('latin1');
  const field = (name: string) => decode(query.get(name) ?? Buffer.alloc(0), charset);
  return trackTitle(field('song')) || trackTitle(field('artist'), field('title'));
}

function decode(bytes: Buffer, charset: string | undefined): string {
  if (!charset) return guessText(bytes);
  try {
    return new TextDecoder(charset, { fatal: true }).decode(bytes);
  } catch {
    // The charset is unknown, or is not the one that the bytes are in.
    return guessText(bytes);
  }
}
