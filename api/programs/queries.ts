import type { InferResult } from 'kysely';
import { presentCover } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import { preparedLookUp } from '../platform/database/prepared.ts';
import { presentByline } from '../platform/http/byline.ts';
import { paginate, type PageQuery } from '../platform/http/pagination.ts';
import { notFound } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { lookUp } from '../platform/lookup.ts';
import { isoTime } from '../platform/units.ts';
import {
  isPublic,
  OWNER,
  permissionsOf,
  requirePermission,
  requireRadio,
  teamRoleOf,
  visibleTo,
  type Permission,
} from './access.ts';
import type { Program } from './schemas.ts';

export const feedUrl = (siteUrl: string, id: string) => `${siteUrl}/programs/${id}/feed.xml`;

const selectPrograms = (db: Database, viewer: Viewer | null) =>
  db
    .selectFrom('programs')
    .innerJoin('images', 'images.id', 'programs.cover_id')
    .leftJoin('program_members as ownership', (join) =>
      join.onRef('ownership.program_id', '=', 'programs.id').on('ownership.role', '=', OWNER),
    )
    .leftJoin('users as owner', 'owner.id', 'ownership.user_id')
    .leftJoin('podcasts', 'podcasts.id', 'programs.id')
    .selectAll('programs')
    .select((eb) => [
      'images.color as cover_color',
      'images.generated as cover_generated',
      'podcasts.feed_url as source_feed_url',
      'owner.id as owner_id',
      'owner.handle as owner_handle',
      'owner.name as owner_name',
      teamRoleOf(viewer).as('team_role'),
      eb
        .selectFrom('follows')
        .select('follows.id')
        .whereRef('follows.program_id', '=', 'programs.id')
        .where('follows.follower_id', '=', viewer?.id ?? '')
        .as('follow_id'),
      eb
        .selectFrom('published_counts as counts')
        .select((counts) => counts.fn.sum<number | null>('counts.episodes').as('count'))
        .whereRef('counts.program_id', '=', 'programs.id')
        .as('episode_count'),
    ]);

type ProgramRow = InferResult<ReturnType<typeof selectPrograms>>[number];

function present({ config }: Platform, viewer: Viewer | null, row: ProgramRow): Program {
  const permissions = permissionsOf(viewer, row.team_role);
  return {
    id: row.id,
    guid: row.guid,
    kind: row.kind,
    title: row.title,
    description: row.description,
    author: row.author,
    website: row.website,
    genre: row.genre,
    language: row.language,
    explicit: row.explicit === 1,
    cover: presentCover(config.siteUrl, row),
    status: row.status,
    status_reason: permissions.publish ? row.status_reason : null,
    owner: presentByline(row.owner_id, row.owner_handle, row.owner_name),
    permissions,
    feed_url: feedUrl(config.siteUrl, row.id),
    source_feed_url: row.kind === 'podcast' ? row.source_feed_url : null,
    has_moved_here: row.kind !== 'podcast' && row.source_feed_url !== null,
    episode_count: row.episode_count ?? 0,
    follower_count: row.follower_count,
    is_followed: row.follow_id !== null,
    created_at: isoTime(row.created_at),
    updated_at: isoTime(row.updated_at),
  };
}

const findProgram = preparedLookUp((db, viewer, id) =>
  selectPrograms(db, viewer).where('programs.id', '=', id).where(visibleTo(viewer)),
);

export async function getProgram(platform: Platform, viewer: Viewer | null, id: string) {
  const row = await findProgram(platform.db, viewer, id);
  if (!row) throw notFound('program');
  return present(platform, viewer, row);
}

/** Only public ones, whoever asks. */
export const programsById = (platform: Platform, viewer: Viewer | null, ids: (string | null)[]) =>
  lookUp(ids, async (wanted) => {
    const programs = selectPrograms(platform.db, viewer).where('programs.id', 'in', wanted);
    return (await programs.where(isPublic).execute()).map((row) => present(platform, viewer, row));
  });

/** Also those that only their team and the admins see. */
export const visibleProgramsById = (platform: Platform, viewer: Viewer, ids: string[]) =>
  lookUp(ids, async (wanted) => {
    const programs = selectPrograms(platform.db, viewer).where('programs.id', 'in', wanted);
    const rows = await programs.where(visibleTo(viewer)).execute();
    return rows.map((row) => present(platform, viewer, row));
  });

/** Refuses unless the viewer has the permission; a program hidden from them is not found. */
export async function requireProgramPermission(
  db: Database,
  viewer: Viewer,
  id: string,
  permission: Permission,
) {
  const program = await db
    .selectFrom('programs')
    .select(['programs.kind', 'programs.title', teamRoleOf(viewer).as('team_role')])
    .where('programs.id', '=', id)
    .where(visibleTo(viewer))
    .executeTakeFirst();
  if (!program) throw notFound('program');
  requirePermission(viewer, program.team_role, permission);
  return program;
}

export const requireRadioPermission: typeof requireProgramPermission = async (...asked) =>
  requireRadio(await requireProgramPermission(...asked));

export const listPublicPrograms = (platform: Platform, viewer: Viewer | null, page: PageQuery) =>
  paginate(
    selectPrograms(platform.db, viewer).where(isPublic),
    'programs.created_at',
    page,
    (row) => present(platform, viewer, row),
  );

/** The programs whose team the member is on. */
export function listProgramsOf(
  platform: Platform,
  viewer: Viewer | null,
  userId: string,
  page: PageQuery,
) {
  const theirs = platform.db
    .selectFrom('program_members')
    .select('program_id')
    .where('user_id', '=', userId);
  const query = selectPrograms(platform.db, viewer)
    .where('programs.id', 'in', theirs)
    .where(visibleTo(viewer));
  return paginate(query, 'programs.created_at', page, (row) => present(platform, viewer, row));
}
