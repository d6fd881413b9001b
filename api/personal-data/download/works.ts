// What the member has made.
import { visibleEpisodes } from '../../episodes/index.ts';
import { teamRoleOf } from '../../programs/index.ts';
import { picturePath } from './pictures.ts';
import { rowsOf, type Section } from './section.ts';

export const programs: Section = async function* ({ db, config }, viewer) {
  const mine = db
    .selectFrom('programs')
    .innerJoin('program_members as member', 'member.program_id', 'programs.id')
    .select(['id', 'kind', 'title', 'description', 'author', 'website', 'genre', 'language'])
    .select(['explicit', 'status', 'member.role', 'created_at'])
    .where('member.user_id', '=', viewer.id);
  for await (const program of rowsOf(mine, 'programs')) {
    const hasArchive = program.role === 'owner' && program.kind !== 'podcast';
    yield {
      ...program,
      explicit: program.explicit === 1,
      url: `${config.siteUrl}/programs/${program.id}`,
      archive_url: hasArchive ? `${config.siteUrl}/api/programs/${program.id}/archive.zip` : null,
    };
  }
};

/** Those of the member's own programs, and those made for others as far as they may see them. */
export const episodes: Section = async function* ({ db, config }, viewer) {
  const mine = visibleEpisodes(db, viewer)
    .select(['episodes.id', 'episodes.guid', 'episodes.program_id', 'programs.title as program'])
    .select(['episodes.title', 'episodes.description', 'episodes.season', 'episodes.number'])
    .select(['episodes.status', 'episodes.published_at', 'episodes.created_at'])
    .where((eb) => eb('episodes.author_id', '=', viewer.id).or(teamRoleOf(viewer), '=', 'owner'));
  for await (const episode of rowsOf(mine, 'episodes')) {
    yield { ...episode, url: `${config.siteUrl}/episodes/${episode.id}` };
  }
};

export const broadcasts: Section = ({ db }, viewer) =>
  rowsOf(
    db
      .selectFrom('broadcasts')
      .select(['id', 'program_id', 'title', 'peak_listeners', 'started_at', 'seen_at as ended_at'])
      .where('host_id', '=', viewer.id),
    'broadcasts',
  );

export const posts: Section = async function* ({ db }, viewer) {
  const mine = db
    .selectFrom('posts')
    .select(['id', 'title', 'body', 'picture_id', 'picture_alt', 'created_at', 'updated_at'])
    .where('author_id', '=', viewer.id);
  for await (const { picture_id, ...post } of rowsOf(mine, 'posts')) {
    yield { ...post, picture: picture_id && picturePath(post.id) };
  }
};
