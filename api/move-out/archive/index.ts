import { requireOwnFeed } from '../../feeds/index.ts';
import type { Viewer } from '../../platform/http/route.ts';
import { sendZip } from '../../platform/http/send-zip.ts';
import type { Platform } from '../../platform/index.ts';
import { archiveEntries } from './contents.ts';
import { safeName } from './names.ts';

export async function sendArchive(
  request: Request,
  platform: Platform,
  viewer: Viewer,
  id: string,
) {
  const program = await requireOwnFeed(platform, viewer, id);
  return sendZip(request, platform.log, {
    name: safeName(program.title),
    plainName: id,
    entries: archiveEntries(platform, viewer, program),
  });
}
