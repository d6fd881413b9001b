import { Readable } from 'node:stream';
import type { Log } from '../log.ts';
import { zipStream, type ZipEntry } from '../zip.ts';

interface Download {
  name: string;
  /** For clients that know only ASCII names. */
  plainName: string;
  entries: AsyncIterable<ZipEntry>;
}

/** RFC 8187 allows fewer characters than encodeURIComponent leaves. */
const encodeName = (name: string) =>
  encodeURIComponent(name).replace(/['()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);

export function sendZip(request: Request, log: Log, { name, plainName, entries }: Download) {
  const headers = {
    'content-type': 'application/zip',
    'content-disposition': `attachment; filename="${plainName}.zip"; filename*=UTF-8''${encodeName(name)}.zip`,
    'cache-control': 'no-store',
  };
  if (request.method === 'HEAD') return new Response(null, { headers });

  const zip = zipStream(entries);
  zip.on('error', (err) => {
    if (err.name !== 'AbortError') log.error({ err }, 'An archive broke off');
  });
  // The default strategy counts chunks against a limit meant for bytes, and so reads far ahead.
  const body = Readable.toWeb(zip, { strategy: { highWaterMark: 1 } });
  return new Response(body as ReadableStream<Uint8Array>, { headers });
}
