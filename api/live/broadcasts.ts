import { sql, type InferResult } from 'kysely';
import { presentCover } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import { presentByline } from '../platform/http/byline.ts';
import { paginate, type PageQuery } from '../platform/http/pagination.ts';
import { notFound } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { isoTime } from '../platform/units.ts';
import {
  isPublic,
  permissionsOf,
  requirePermission,
  teamRoleOf,
  touchProgram,
  visibleTo,
} from '../programs/index.ts';
import { episodesOfBroadcasts } from '../recordings/index.ts';
import { changeContent } from '../site/index.ts';
import { listenAddresses, STATION, STREAM_TYPES } from './addresses.ts';
import type { Broadcast, OnAir } from './schemas.ts';
import { HEARTBEAT_MS } from './show.ts';
import { chooseForStation } from './station-choice.ts';

/** A broadcast not heard of since then has lost its process. */
const aliveSince = () => Date.now() - 4 * HEARTBEAT_MS;

const selectBroadcasts = (db: Database, viewer: Viewer | null) =>
  db
    .selectFrom('broadcasts')
    .innerJoin('programs', 'programs.id', 'broadcasts.program_id')
    .innerJoin('images', 'images.id', 'programs.cover_id')
    .leftJoin('users as host', (join) =>
      join.onRef('host.id', '=', 'broadcasts.host_id').on('host.suspended', '=', 0),
    )
    .selectAll('broadcasts')
    .select([
      'programs.title as program_title',
      'programs.language',
      'programs.cover_id',
      'images.color as cover_color',
      'images.generated as cover_generated',
      'host.handle as host_handle',
      'host.name as host_name',
      teamRoleOf(viewer).as('team_role'),
    ]);

type BroadcastRow = InferResult<ReturnType<typeof selectBroadcasts>>[number];

function present({ config }: Platform, viewer: Viewer | null, row: BroadcastRow): Broadcast {
  const isOver = row.state === 'ended' || row.seen_at < aliveSince();
  return {
    id: row.id,
    program_id: row.program_id,
    program: { id: row.program_id, title: row.program_title, language: row.language },
    cover: presentCover(config.siteUrl, row),
    host: presentByline(row.host_id, row.host_handle, row.host_name),
    title: row.title,
    now_playing: isOver ? null : row.now_playing,
    state: isOver ? 'ended' : row.state,
    end_reason: isOver ? (row.end_reason ?? 'crash') : null,
    source: row.source,
    content_type: STREAM_TYPES[row.codec],
    listeners: isOver ? 0 : row.listeners,
    peak_listeners: row.peak_listeners,
    started_at: isoTime(row.started_at),
    ended_at: isOver ? isoTime(row.seen_at) : null,
    permissions: { control: permissionsOf(viewer, row.team_role).publish },
    ...listenAddresses(config, row.program_id),
  };
}

export async function listOnAir(platform: Platform, viewer: Viewer | null, programId?: string) {
  const rows = await selectBroadcasts(platform.db, viewer)
    .where(isPublic)
    // A literal, or the partial index would not apply.
    .where('broadcasts.state', '!=', sql.lit('ended' as const))
    .where('broadcasts.seen_at', '>=', aliveSince())
    .$if(programId !== undefined, (query) =>
      query.where('broadcasts.program_id', '=', programId ?? ''),
    )
    .orderBy('broadcasts.started_at', 'desc')
    .execute();
  return rows.map((row) => present(platform, viewer, row));
}

export async function describeAir(platform: Platform, viewer: Viewer | null): Promise<OnAir> {
  const sources = await listOnAir(platform, viewer);
  const onAir = sources.map(({ program_id, state }) => ({
    programId: program_id,
    isLive: state === 'live',
  }));
  const program_id = (await chooseForStation(platform.db, onAir)) ?? null;
  return { sources, station: { ...listenAddresses(platform.config, STATION), program_id } };
}

/** Broadcasts that have ended, each with the episodes made of it that the viewer may see. */
export async function listHistory(
  platform: Platform,
  viewer: Viewer | null,
  query: PageQuery & { program_id?: string },
) {
  const { program_id } = query;
  const ended = selectBroadcasts(platform.db, viewer)
    .where(visibleTo(program_id ? viewer : null))
    .where((eb) => eb('broadcasts.state', '=', 'ended').or('broadcasts.seen_at', '<', aliveSince()))
    .$if(program_id !== undefined, (all) =>
      all.where('broadcasts.program_id', '=', program_id ?? ''),
    );
  const page = await paginate(ended, 'broadcasts.started_at', query, (row) =>
    present(platform, viewer, row),
  );
  const episodes = await episodesOfBroadcasts(
    platform.db,
    viewer,
    page.data.map(({ id }) => id),
  );
  return {
    ...page,
    data: page.data.map((broadcast) => ({
      ...broadcast,
      episodes: episodes.get(broadcast.id) ?? [],
    })),
  };
}

/** For the program's team and admins. */
export async function requireControl(db: Database, viewer: Viewer, id: string) {
  const broadcast = await selectBroadcasts(db, viewer)
    .where('broadcasts.id', '=', id)
    .where(visibleTo(viewer))
    .executeTakeFirst();
  if (!broadcast) throw notFound('broadcast');
  requirePermission(viewer, broadcast.team_role, 'publish');
  return broadcast;
}

/** Ends what the last holder of the live lease left marked as running. */
export async function closeAbandoned(db: Database) {
  const running = db
    .selectFrom('broadcasts')
    .select(['id', 'program_id'])
    .where('state', '!=', sql.lit('ended' as const));
  for (const { id, program_id } of await running.execute()) {
    await changeContent(db, async (trx) => {
      await trx
        .updateTable('broadcasts')
        .set({ state: 'ended', end_reason: 'crash', listeners: 0 })
        .where('id', '=', id)
        .execute();
      await touchProgram(trx, program_id);
    });
  }
}
