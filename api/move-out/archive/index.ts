import { Readable } from 'node:stream';
import { requireOwnFeed } from '../../feeds/index.ts';
import type { Viewer } from '../../platform/http/route.ts';
import type { Platform } from '../../platform/index.ts';
import { archiveEntries } from './contents.ts';
import { safeName } from './names.ts';
import { zipStream } from './zip.ts';

/** RFC 8187 allows fewer characters than encodeURIComponent leaves. */
const encodeName = (name: string) =>
  encodeURIComponent(name).replace(/['()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);

export async function sendArchive(
  request: Request,
  platform: Platform,
  viewer: Viewer,
  id: string,
) {
  const program = await requireOwnFeed(platform, viewer, id);
  const headers = {
    'content-type': 'application/zip',
    'content-disposition': `attachment; filename="${id}.zip"; filename*=UTF-8''${encodeName(safeName(program.title))}.zip`,
    'cache-control': 'no-store',
  };
  if (request.method === 'HEAD') return new Response(null, { headers });

  const zip = zipStream(archiveEntries(platform, viewer, program));
  zip.on('error', (err) => {
    if (err.name !== 'AbortError') platform.log.error({ err }, 'An archive broke off');
  });
  // The default strategy counts chunks against a limit meant for bytes, and so reads far ahead.
  const body = Readable.toWeb(zip, { strategy: { highWaterMark: 1 } });
  return new Response(body as ReadableStream<Uint8Array>, { headers });
}
