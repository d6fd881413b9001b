// What Skywave takes from a feed. Text is printable and trimmed; addresses are absolute http(s).

export interface Person {
  name: string;
  role: string | null;
  group: string | null;
  url: string | null;
  imageUrl: string | null;
}

export interface FeedChannel {
  title: string;
  /** Plain text, with its paragraphs. */
  description: string;
  author: string | null;
  website: string | null;
  /** Lower case, such as "en" or "pt-br". */
  language: string | null;
  /** As the feed spells them, the main one first. */
  categories: { name: string; subcategory: string | null }[];
  explicit: boolean;
  imageUrl: string | null;
  guid: string | null;
  ownerEmail: string | null;
  copyright: string | null;
  showType: 'episodic' | 'serial';
  locked: boolean;
  blocked: boolean;
  complete: boolean;
  newFeedUrl: string | null;
  nextPageUrl: string | null;
  txt: { purpose: string | null; text: string }[];
  funding: { url: string; label: string }[];
  persons: Person[];
  /** Every field of the channel itself in which an owner may place a claim code. */
  ownerText: string;
  /** Podcasting 2.0 tags of the channel or its items that are not read, such as "podcast:value". */
  unreadTags: string[];
}

export interface FeedChapter {
  startSeconds: number;
  endSeconds: number | null;
  title: string;
  url: string | null;
  imageUrl: string | null;
  /** False for one that only changes the picture or link. */
  isListed: boolean;
}

export interface FeedItem {
  /** Null if missing or empty. Items with different audio may repeat one. */
  guid: string | null;
  title: string;
  notes: { markdown: string; html: string; summary: string };
  publishedAt: number | null;
  durationSeconds: number | null;
  enclosure: { url: string; type: string; sizeBytes: number | null };
  season: number | null;
  number: number | null;
  episodeType: 'full' | 'trailer' | 'bonus';
  explicit: boolean;
  imageUrl: string | null;
  persons: Person[];
  /** A Podcasting 2.0 chapters file. */
  chaptersUrl: string | null;
  /** Chapters in the feed itself, ascending, no two with one start. */
  chapters: FeedChapter[];
  transcripts: { url: string; type: string; language: string | null; rel: string | null }[];
}

export interface FeedSummary {
  channel: FeedChannel;
  /** Items left out because they have no audio. */
  skippedCount: number;
  /** The document ends before its root closes, so items may be missing. */
  isCutOff: boolean;
}

export interface Source {
  /** Where the bytes came from, for relative addresses. */
  url: string;
  contentType: string | null;
}

export const MAX_FEED_ITEMS = 25_000;
export const MAX_OPML_FEEDS = 1000;

/** The document is no feed or list of feeds that can be used. The message names the cause. */
export class UnreadableError extends Error {}
