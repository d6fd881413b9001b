import pMap from 'p-map';
import type { Log } from '../../log.ts';
import type { Storage, StoredKey } from '../index.ts';
import { ifMissing } from '../missing.ts';
import type { BucketSettings } from '../settings.ts';
import { bucketClient } from './client.ts';
import { signedLink } from './link.ts';
import { putObject } from './put.ts';
import { readObject } from './read.ts';
import type { Query } from './signing.ts';

const PARALLEL_REMOVALS = 8;

export function bucketStorage(settings: BucketSettings, log?: Log): Storage {
  const client = bucketClient(settings, log);
  const { prefix } = settings;

  /** `markers` names the parameter that takes each element of a page to ask for the next. */
  async function* listed(element: string, first: Query, markers: Record<string, string>) {
    for (let query = first; ;) {
      const { xml } = await client.ask({ method: 'GET', query });
      for (const entry of xml.all(element)) {
        yield { key: entry.text('Key').slice(prefix.length), entry };
      }
      if (xml.text('IsTruncated') !== 'true') return;
      const next = Object.entries(markers).map(([name, from]) => [name, xml.text(from)] as const);
      query = { ...first, ...Object.fromEntries(next) };
    }
  }

  async function* list(wanted: string): AsyncGenerator<StoredKey> {
    const folder = wanted.replace(/(?<=[^/])$/, '/');
    const query = { 'list-type': '2', prefix: prefix + wanted };
    const markers = { 'continuation-token': 'NextContinuationToken' };
    for await (const { key, entry } of listed('Contents', query, markers)) {
      // A store's console marks a folder with an empty object whose name ends in a slash.
      if (!key || key.endsWith('/') || (key !== wanted && !key.startsWith(folder))) continue;
      const modifiedAt = Date.parse(entry.text('LastModified'));
      yield { key, sizeBytes: Number(entry.text('Size')), modifiedAt };
    }
  }

  const discard = (key: string, query?: Query) =>
    client.ask({ method: 'DELETE', key, query }).catch(ifMissing(undefined));

  /** Not every store says when an upload began, but each dates its parts. */
  async function lastPartAt(key: string, uploadId: string) {
    const { xml } = await client.ask({ method: 'GET', key, query: { uploadId } });
    return Math.max(0, ...xml.all('Part').map((part) => Date.parse(part.text('LastModified'))));
  }

  return {
    put: (key, content) => putObject(client, key, content),
    read: (key, range) => readObject(client, key, range),
    async *pieces(key, range) {
      yield* (await readObject(client, key, range)) as AsyncIterable<Buffer>;
      return undefined;
    },
    async stat(key) {
      const { headers } = await client.ask({ method: 'HEAD', key });
      const modifiedAt = Date.parse(headers['last-modified'] ?? '');
      return { sizeBytes: Number(headers['content-length']), modifiedAt };
    },
    list,
    linkTo: (key, contentType) => signedLink(settings, key, contentType),
    async remove(wanted) {
      const stored = await Array.fromAsync(list(wanted));
      await pMap(stored, ({ key }) => discard(key), { concurrency: PARALLEL_REMOVALS });
    },
    async removeUnfinished(beforeMs) {
      const markers = { 'key-marker': 'NextKeyMarker', 'upload-id-marker': 'NextUploadIdMarker' };
      for await (const { key, entry } of listed('Upload', { uploads: '', prefix }, markers)) {
        const uploadId = entry.text('UploadId');
        const at = Date.parse(entry.text('Initiated')) || (await lastPartAt(key, uploadId));
        if (at < beforeMs) await discard(key, { uploadId });
      }
    },
  };
}
