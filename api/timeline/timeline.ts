import { sql } from 'kysely';
import { episodesById } from '../episodes/index.ts';
import { listOnAir } from '../live/index.ts';
import type { Database } from '../platform/database/index.ts';
import { mapPage, paginate, readCursor, type PageQuery } from '../platform/http/pagination.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { postsById } from '../posts/index.ts';
import type { Timeline, TimelineItem } from './schemas.ts';
import { sourcesOf, type SourceKind } from './sources.ts';

/**
 * A page can only draw on the sources whose next entries come first. Finding those takes one
 * index look-up for each thing followed, however long its back catalogue is.
 */
async function leadingSources(db: Database, kinds: SourceKind[], page: PageQuery) {
  const heads = kinds.map(({ ids, entries }, kind) => {
    const head = entries(sql.ref('source.id'), { ...page, limit: 1 }).as('head');
    return db
      .selectFrom(ids.as('source'))
      .select([
        sql.lit(kind).as('kind'),
        'source.id as source_id',
        db.selectFrom(head).select('head.id').as('id'),
        db.selectFrom(head).select('head.at').as('at'),
      ]);
  });
  const all = db.with(
    (cte) => cte('timeline').materialized(),
    () => heads.reduce((union, next) => union.unionAll(next)),
  );
  const found = all
    .selectFrom('timeline')
    .select(['id', 'kind', 'source_id'])
    .where('at', 'is not', null)
    .$narrowType<{ id: string }>();
  // An episode can head two sources: its program and its author.
  const twice = { ...page, limit: 2 * page.limit };
  const { data } = await paginate(found, 'timeline.at', twice, (row) => row);
  const nearestFirst = readCursor(page.cursor)?.direction === 'newer' ? data.toReversed() : data;
  const leading = [...Map.groupBy(nearestFirst, ({ id }) => id).values()].slice(0, page.limit);
  // In this order the next query has few shapes, so its plan is often at hand.
  return leading.flat().sort((one, other) => one.kind - other.kind);
}

async function pageOfIds(db: Database, viewer: Viewer, onAirIds: string[], page: PageQuery) {
  const { kinds, followedShows } = sourcesOf(db, viewer.id);
  // One more than is shown tells whether the page is the last.
  const wanted = { ...page, limit: page.limit + 1 };
  let union = followedShows(onAirIds);
  for (const { kind, source_id } of await leadingSources(db, kinds, wanted)) {
    const entries = kinds[kind]?.entries(sql.val(source_id), wanted);
    if (entries) union = union.union(db.selectFrom(entries.as('entries')).selectAll());
  }
  const timeline = db.selectFrom(union.as('timeline')).select('id');
  return paginate(timeline, 'timeline.at', page, ({ id }) => id);
}

export async function listTimeline(
  platform: Platform,
  viewer: Viewer,
  query: PageQuery,
): Promise<Timeline> {
  const { db } = platform;
  const onAir = new Map((await listOnAir(platform, viewer)).map((show) => [show.id, show]));
  const page = await pageOfIds(db, viewer, [...onAir.keys()], query);
  const [episodes, posts, follow] = await Promise.all([
    episodesById(platform, viewer, page.data),
    postsById(platform, viewer, page.data),
    db
      .selectFrom('follows')
      .select('id')
      .where('follower_id', '=', viewer.id)
      .limit(1)
      .executeTakeFirst(),
  ]);

  function itemOf(id: string): TimelineItem | undefined {
    const [episode, post, broadcast] = [episodes.get(id), posts.get(id), onAir.get(id)];
    if (episode) return { type: 'episode', id, at: episode.published_at, episode };
    if (post) return { type: 'post', id, at: post.created_at, post };
    return broadcast && { type: 'broadcast', id, at: broadcast.started_at, broadcast };
  }
  return { ...mapPage(page, itemOf), follows_nothing: !follow };
}
