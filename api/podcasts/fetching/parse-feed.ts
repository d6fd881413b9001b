// Items go to a file as they are read, so that no thread has to hold or receive them all at once.
import { createHash } from 'node:crypto';
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { readFeed, type FeedItem, type Source } from '../reader/index.ts';

/** Enough of an item to tell which episode it is, whether it changed, and where the rest lies. */
export interface ItemEntry {
  guid: string | null;
  enclosureUrl: string;
  title: string;
  publishedAt: number | null;
  /** Equal for items that differ only in ways that hosts change by themselves. */
  likeness: string;
  fingerprint: string;
  offset: number;
  length: number;
}

const digest = (content: string | Buffer) =>
  createHash('sha256').update(content).digest('base64url').slice(0, 22);

function likenessOf({ guid, enclosure: { url }, title, publishedAt }: FeedItem) {
  const [path = url] = url.split('?');
  // Without a date, a title says too little to overlook another address.
  if (publishedAt === null) return digest(JSON.stringify([guid, guid ? url : path, title]));
  // A file keeps its name on a new host or behind a counting service.
  const name = guid && guid !== url ? guid : path.split('/').findLast(Boolean);
  return digest(JSON.stringify([name, title, publishedAt]));
}

export function parseFeed(bytes: Uint8Array, source: Source, itemsPath: string) {
  const file = openSync(itemsPath, 'w');
  const entries: ItemEntry[] = [];
  let offset = 0;
  try {
    const summary = readFeed(bytes, source, (item) => {
      const json = Buffer.from(JSON.stringify(item));
      writeFileSync(file, json);
      entries.push({
        guid: item.guid,
        enclosureUrl: item.enclosure.url,
        title: item.title,
        publishedAt: item.publishedAt,
        likeness: likenessOf(item),
        fingerprint: digest(json),
        offset,
        length: json.length,
      });
      offset += json.length;
    });
    return { ...summary, entries };
  } finally {
    closeSync(file);
  }
}
