import { requireUser } from '../../accounts/index.ts';
import type { Viewer } from '../../platform/http/route.ts';
import { sendZip } from '../../platform/http/send-zip.ts';
import type { Platform } from '../../platform/index.ts';
import { spendAttempt } from '../../platform/rate-limits.ts';
import { HOUR_MS } from '../../platform/units.ts';
import { downloadEntries } from './contents.ts';

const DOWNLOADS = { name: 'data-download', hits: 10, windowMs: HOUR_MS };

export async function sendDownload(request: Request, platform: Platform, viewer: Viewer) {
  await spendAttempt(platform, DOWNLOADS, viewer.id);
  const name = `${(await requireUser(platform.db, viewer.id)).handle}-data`;
  const entries = downloadEntries(platform, viewer);
  return sendZip(request, platform.log, { name, plainName: name, entries });
}
