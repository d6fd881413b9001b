import { expressionBuilder, sql, type InferResult, type NotNull } from 'kysely';
import { presentCover } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import { preparedLookUp } from '../platform/database/prepared.ts';
import type { Tables } from '../platform/database/schema.ts';
import { notFound } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { lookUp } from '../platform/lookup.ts';
import { isoTime } from '../platform/units.ts';
import { permissionsOf, requirePermission, teamRoleOf, visibleTo } from '../programs/index.ts';
import { presentAudio } from './audio.ts';
import type { Episode, Person } from './schemas.ts';

const isPublished = expressionBuilder<Tables, 'episodes'>()(
  'episodes.status',
  '=',
  sql.lit('published'),
);

/** The episodes that the viewer may see, each with its program. Every read starts here. */
export const visibleEpisodes = (db: Database, viewer: Viewer | null) =>
  db
    .selectFrom('episodes')
    .innerJoin('programs', 'programs.id', 'episodes.program_id')
    .where(visibleTo(viewer, isPublished));

/** For the site's own lists. An outside feed could stay on top of them with a date in the future. */
export function releasedEpisodes(db: Database, cursor?: string) {
  // Beside a cursor it is only a filter. As a second bound on the index, it could have SQLite
  // start from the top, and PostgreSQL expect so few rows that it sorts them all.
  const time = cursor ? sql<number>`episodes.sort_at + 0` : sql<number>`episodes.sort_at`;
  return visibleEpisodes(db, null).where(time, '<=', Date.now());
}

export const withDetails = (episodes: ReturnType<typeof visibleEpisodes>, viewer: Viewer | null) =>
  episodes
    .leftJoin('audio_assets as audio', 'audio.id', 'episodes.audio_id')
    .leftJoin('episode_audio as processed', 'processed.episode_id', 'episodes.id')
    .leftJoin('audio_assets as saver', 'saver.id', 'processed.data_saver_id')
    // There always is one, but of an inner join PostgreSQL expects few rows, and sorts them all.
    .leftJoin('images', (join) =>
      join.on((eb) =>
        eb('images.id', '=', eb.fn.coalesce('episodes.cover_id', 'programs.cover_id')),
      ),
    )
    .selectAll('episodes')
    .select([
      'programs.title as program_title',
      'programs.language as program_language',
      'images.id as shown_cover_id',
      'images.color as cover_color',
      'images.generated as cover_generated',
      'audio.format',
      'audio.size_bytes',
      'processed.state as processing_state',
      'processed.quick_start_id',
      'processed.data_saver_id',
      'saver.size_bytes as data_saver_bytes',
      'audio.duration_seconds',
      teamRoleOf(viewer).as('team_role'),
    ])
    .select((eb) => [
      eb
        .selectFrom('likes')
        .select('likes.id')
        .whereRef('likes.episode_id', '=', 'episodes.id')
        .where('likes.user_id', '=', viewer?.id ?? '')
        .as('like_id'),
      eb('processed.sound', 'is not', null).as('has_waveform'),
      eb
        .exists(
          eb
            .selectFrom('episode_files')
            .select('kind')
            .whereRef('episode_files.episode_id', '=', 'episodes.id')
            .where('episode_files.kind', '=', 'transcript'),
        )
        .as('has_transcript'),
      eb
        .exists(
          eb
            .selectFrom('episode_chapters')
            .select('start_seconds')
            .whereRef('episode_chapters.episode_id', '=', 'episodes.id'),
        )
        .as('has_chapters'),
    ])
    .$narrowType<{ shown_cover_id: NotNull; cover_color: NotNull; cover_generated: NotNull }>();

type EpisodeRow = InferResult<ReturnType<typeof withDetails>>[number];

export function present({ config }: Platform, viewer: Viewer | null, row: EpisodeRow): Episode {
  return {
    id: row.id,
    guid: row.guid,
    program_id: row.program_id,
    program: { id: row.program_id, title: row.program_title, language: row.program_language },
    title: row.title,
    description: row.description,
    description_html: row.description_html,
    summary: row.summary,
    season: row.season,
    number: row.number,
    explicit: row.explicit === 1,
    cover: presentCover(config.siteUrl, { ...row, cover_id: row.shown_cover_id }),
    has_own_cover: row.cover_id !== null,
    status: row.status,
    published_at: row.published_at === null ? null : isoTime(row.published_at),
    episode_type: row.episode_type,
    persons: JSON.parse(row.persons) as Person[],
    ...presentAudio(config.siteUrl, row),
    has_transcript: Boolean(row.has_transcript),
    chapters_url: row.has_chapters
      ? `${config.siteUrl}/api/episodes/${row.id}/chapters.json`
      : null,
    permissions: { edit: permissionsOf(viewer, row.team_role).publish },
    is_liked: row.like_id !== null,
    like_count: row.like_count,
    comment_count: row.comment_count,
    created_at: isoTime(row.created_at),
    updated_at: isoTime(row.updated_at),
  };
}

const findDetails = preparedLookUp((db, viewer, id) =>
  withDetails(visibleEpisodes(db, viewer).where('episodes.id', '=', id), viewer),
);

export async function getEpisode(platform: Platform, viewer: Viewer | null, id: string) {
  const row = await findDetails(platform.db, viewer, id);
  if (!row) throw notFound('episode');
  return present(platform, viewer, row);
}

/** Only public ones, whoever asks. */
export const episodesById = (platform: Platform, viewer: Viewer | null, ids: (string | null)[]) =>
  lookUp(ids, async (wanted) => {
    const episodes = visibleEpisodes(platform.db, null).where('episodes.id', 'in', wanted);
    return (await withDetails(episodes, viewer).execute()).map((row) =>
      present(platform, viewer, row),
    );
  });

const findEpisode = preparedLookUp((db, viewer, id) =>
  visibleEpisodes(db, viewer)
    .leftJoin('audio_assets as audio', 'audio.id', 'episodes.audio_id')
    .select([
      'episodes.program_id',
      'episodes.title',
      'episodes.author_id',
      'episodes.status',
      'episodes.published_at',
      'audio.format',
      'audio.duration_seconds',
    ])
    .select(teamRoleOf(viewer).as('team_role'))
    .where('episodes.id', '=', id),
);

export async function requireEpisode(db: Database, viewer: Viewer | null, id: string) {
  const episode = await findEpisode(db, viewer, id);
  if (!episode) throw notFound('episode');
  return episode;
}

export async function requireEditableEpisode(db: Database, viewer: Viewer, id: string) {
  const episode = await requireEpisode(db, viewer, id);
  requirePermission(viewer, episode.team_role, 'publish');
  return episode;
}
