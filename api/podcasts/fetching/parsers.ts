import { readFileSync } from 'node:fs';
import { readChapters, readOpml, UnreadableError } from '../reader/index.ts';
import { parseFeed } from './parse-feed.ts';

const PARSERS = { feed: parseFeed, chapters: readChapters, opml: readOpml };

export type Kind = keyof typeof PARSERS;
/** What a parser takes after the file's bytes. */
export type Details<Of extends Kind> =
  Parameters<(typeof PARSERS)[Of]> extends [unknown, ...infer Rest] ? Rest : never;
export type Result<Of extends Kind> = ReturnType<(typeof PARSERS)[Of]>;

export interface ParseTask {
  kind: Kind;
  path: string;
  details: unknown[];
}

// Errors lose their class between threads, so a refusal travels as data.
export type Parsed = { result: unknown } | { refusal: string };

export function parse({ kind, path, details }: ParseTask): Parsed {
  try {
    return { result: Reflect.apply(PARSERS[kind], undefined, [readFileSync(path), ...details]) };
  } catch (error) {
    if (error instanceof UnreadableError) return { refusal: error.message };
    throw error;
  }
}
