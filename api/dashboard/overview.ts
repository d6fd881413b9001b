import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { nextShowOf } from '../schedule/index.ts';
import { listConcerns } from './attention/index.ts';
import { ownPrograms } from './own.ts';
import { recentComments } from './recent-comments.ts';
import type { Overview } from './schemas.ts';

export async function getOverview(platform: Platform, viewer: Viewer): Promise<Overview> {
  const programs = await ownPrograms(platform.db, viewer).select('programs.id').execute();
  return {
    program_count: programs.length,
    attention: await listConcerns(platform, viewer),
    next_show: await nextShowOf(platform, new Set(programs.map(({ id }) => id))),
    comments: await recentComments(platform.db, viewer),
  };
}
