import type { FeedChapter, FeedItem, FeedSummary } from './feed.ts';

export interface Source {
  /** Where the bytes came from, for relative addresses. */
  url: string;
  contentType: string | null;
}

export declare function readFeed(
  bytes: Uint8Array,
  source: Source,
  onItem: (item: FeedItem) => void,
): FeedSummary;

export declare function readOpml(bytes: Uint8Array): { url: string; title: string | null }[];

export declare function readChapters(bytes: Uint8Array, source: Source): FeedChapter[];
