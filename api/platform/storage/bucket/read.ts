import { Readable } from 'node:stream';
import type { ByteRange } from '../index.ts';
import type { BucketClient, Call } from './client.ts';

const MAX_FRUITLESS_TRIES = 2;

/**
 * A listener who pauses leaves the connection idle until one side drops it. The read then goes on
 * from where it was, so no connection is held for them and they notice nothing.
 */
export async function readObject(client: BucketClient, key: string, range?: ByteRange) {
  const call: Call = { method: 'GET', key };
  let offset = range?.start ?? 0;
  const rest = () => ({ range: `bytes=${offset}-${range?.end ?? ''}` });
  let response = await client.open({ ...call, headers: range && rest() });
  const { etag = '*', 'content-length': length } = response.headers;
  const endOffset = offset + Number(length);

  async function* chunks() {
    for (let fruitless = 0; ; fruitless += 1) {
      try {
        for await (const chunk of response as AsyncIterable<Buffer>) {
          offset += chunk.length;
          fruitless = 0;
          yield chunk;
        }
        return;
      } catch (error) {
        if (content.destroyed || offset === endOffset) return;
        if (fruitless === MAX_FRUITLESS_TRIES) throw client.failure(call, error);
        response = await client.open({ ...call, headers: { ...rest(), 'if-match': etag } });
      }
    }
  }

  const content: Readable = Readable.from(chunks(), { objectMode: false });
  return content.on('close', () => response.destroy());
}
