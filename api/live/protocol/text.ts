import { isUtf8 } from 'node:buffer';

/** Encoders send UTF-8 or Latin-1 without saying which, and Latin-1 is seldom valid UTF-8. */
export const guessText = (bytes: Buffer) => bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1');
