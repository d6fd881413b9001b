import { requirePublicUser } from '../accounts/index.ts';
import { paginate, type PageQuery } from '../platform/http/pagination.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import {
  present,
  releasedEpisodes,
  requireEpisode,
  visibleEpisodes,
  withDetails,
} from './queries.ts';
import type { EpisodeFilter } from './schemas.ts';

const pageOfEpisodes = (
  platform: Platform,
  viewer: Viewer | null,
  episodes: ReturnType<typeof visibleEpisodes>,
  page: PageQuery,
) =>
  paginate(withDetails(episodes, viewer), 'episodes.sort_at', page, (row) =>
    present(platform, viewer, row),
  );

/** Only a list of one program shows its team what is not public; the site's lists never do. */
export async function listEpisodes(
  platform: Platform,
  viewer: Viewer | null,
  filter: EpisodeFilter,
) {
  const { program_id, user_id, status } = filter;
  let episodes = program_id
    ? visibleEpisodes(platform.db, viewer).where('episodes.program_id', '=', program_id)
    : releasedEpisodes(platform.db, filter.cursor);
  if (status) episodes = episodes.where('episodes.status', '=', status);
  if (user_id) {
    const author = await requirePublicUser(platform.db, user_id);
    episodes = episodes.where('episodes.author_id', '=', author.id);
  }
  return pageOfEpisodes(platform, viewer, episodes, filter);
}

export function listEpisodesBy(
  platform: Platform,
  viewer: Viewer | null,
  authorId: string,
  page: PageQuery,
) {
  const theirs = visibleEpisodes(platform.db, viewer).where('episodes.author_id', '=', authorId);
  return pageOfEpisodes(platform, viewer, theirs, page);
}

/** The newest public episodes beside this one: of its own program, or of the rest of the site. */
export async function listOtherEpisodes(
  platform: Platform,
  viewer: Viewer | null,
  { id, from }: { id: string; from: 'program' | 'site' },
  page: PageQuery,
) {
  const { program_id } = await requireEpisode(platform.db, viewer, id);
  const others = releasedEpisodes(platform.db, page.cursor)
    .where('episodes.id', '!=', id)
    .where('episodes.program_id', from === 'program' ? '=' : '!=', program_id);
  return pageOfEpisodes(platform, viewer, others, page);
}
