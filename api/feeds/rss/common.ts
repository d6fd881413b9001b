// What a channel and an item say in the same way.
import type { Person } from '../../episodes/index.ts';

export const MAX_DESCRIPTION_BYTES = 4000;

export const fitsDescription = (text: string) => Buffer.byteLength(text) <= MAX_DESCRIPTION_BYTES;

export const rfc2822 = (time: string) => new Date(time).toUTCString();

export const personTag = ({ name, role, group, url, image_url }: Person) => ({
  '@role': role ?? undefined,
  '@group': group ?? undefined,
  '@href': url ?? undefined,
  '@img': image_url ?? undefined,
  '#text': name,
});
