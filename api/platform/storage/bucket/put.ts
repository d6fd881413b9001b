import type { Readable } from 'node:stream';
import { escapeUTF8 } from 'entities';
import { MB } from '../../units.ts';
import { partsOf } from '../parts.ts';
import type { BucketClient } from './client.ts';

/** Some stores want every part but the last to be of one size, and all want 5 MB or more. */
const PART_BYTES = 8 * MB;

async function beginMultipart({ ask }: BucketClient, key: string) {
  const { xml } = await ask({ method: 'POST', key, query: { uploads: '' } });
  const query = { uploadId: xml.text('UploadId') };
  const listed: string[] = [];
  return {
    async add(body: Buffer[]) {
      const partNumber = String(listed.length + 1);
      const { headers } = await ask({ method: 'PUT', key, query: { partNumber, ...query }, body });
      const etag = escapeUTF8(headers.etag ?? '');
      listed.push(`<Part><PartNumber>${partNumber}</PartNumber><ETag>${etag}</ETag></Part>`);
    },
    async complete() {
      const list = `<CompleteMultipartUpload>${listed.join('')}</CompleteMultipartUpload>`;
      const headers = { 'content-type': 'application/xml' };
      await ask({ method: 'POST', key, query, headers, body: [Buffer.from(list)] });
    },
    abort: () => ask({ method: 'DELETE', key, query }),
  };
}

/** Holds one part in memory at a time. The key appears only when all of it has arrived. */
export async function putObject(client: BucketClient, key: string, content: Readable) {
  let multipart: Awaited<ReturnType<typeof beginMultipart>> | undefined;
  let storedBytes = 0;
  try {
    for await (const { body, sizeBytes, isLast } of partsOf(content, PART_BYTES)) {
      if (!isLast) multipart ??= await beginMultipart(client, key);
      await (multipart ? multipart.add(body) : client.ask({ method: 'PUT', key, body }));
      storedBytes += sizeBytes;
    }
    await multipart?.complete();
    return storedBytes;
  } catch (error) {
    // If the store is away, `removeUnfinished` frees the parts later.
    await multipart?.abort().catch(() => undefined);
    throw error;
  }
}
