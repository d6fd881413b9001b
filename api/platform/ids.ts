import { randomBytes } from 'node:crypto';

export const ID_PATTERN = /^[0-9][0-9a-v]{19}$/;

/** Starts with the time, so that new rows land at the end of an index, then 55 random bits. */
export function newId(): string {
  const random = [...randomBytes(11)].map((byte) => (byte % 32).toString(32)).join('');
  return (Date.now() % (10 * 32 ** 8)).toString(32).padStart(9, '0') + random;
}
