import { usersById } from '../accounts/index.ts';
import { episodesById } from '../episodes/index.ts';
import { mapPage, type Page } from '../platform/http/pagination.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { postsById } from '../posts/index.ts';
import { programsById } from '../programs/index.ts';
import { idsOf, loadDocuments } from './documents.ts';
import type { Match } from './matches.ts';
import type { SearchResult } from './schemas.ts';
import { findMoments } from './spoken/moments.ts';
import { excerpt, highlight } from './text/highlight.ts';
import type { Term } from './text/words.ts';

/** Gives each item its highlights, and what its card shows. */
export async function presentResults(
  platform: Platform,
  viewer: Viewer | null,
  page: Page<Match>,
  terms: Term[],
): Promise<Page<SearchResult>> {
  const { db } = platform;
  const documents = await loadDocuments(db, page.data);
  const episodes = await episodesById(platform, viewer, idsOf(page.data, 'episode'));
  const programs = await programsById(platform, viewer, idsOf(page.data, 'program'));
  const posts = await postsById(platform, viewer, idsOf(page.data, 'post'));
  const users = await usersById(db, idsOf(page.data, 'user'));

  const transcripts = page.data.flatMap(({ spokenPlace }) => spokenPlace ?? []);
  const moments = await findMoments(db, transcripts, terms);

  function cardOf({ type, item_id: id, spokenPlace }: Match) {
    if (type === 'episode') {
      const episode = episodes.get(id);
      const moment = spokenPlace === undefined ? undefined : moments.get(spokenPlace);
      if (!moment) return episode && { type, path: `/episodes/${id}`, episode, spoken: null };
      const { spoken, paragraph, segments } = moment;
      const time = spoken.start_seconds === null ? '' : `?t=${spoken.start_seconds}`;
      const path = `/episodes/${id}/transcript${time}#p${paragraph + 1}`;
      return episode && { type, path, episode, spoken, excerpt_segments: segments };
    }
    if (type === 'program') {
      const program = programs.get(id);
      return program && { type, path: `/programs/${id}`, program };
    }
    if (type === 'user') {
      const user = users.get(id);
      return user && { type, path: `/users/${user.user_id}`, user };
    }
    const found = posts.get(id);
    if (!found) return undefined;
    const { author, picture, created_at } = found;
    const post = { author, picture: picture?.sizes ?? null, created_at };
    return { type, path: `/posts/${id}`, post };
  }

  return mapPage(page, (item) => {
    const card = cardOf(item);
    const document = documents.find(({ id }) => id === item.item_id);
    if (!card || !document) return undefined;
    return {
      id: document.id,
      title: document.title,
      title_segments: highlight(document.title, terms),
      excerpt_segments: excerpt(document.body, terms),
      ...card,
    };
  });
}
