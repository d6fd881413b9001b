import { check, nameSome, type Check } from '../../platform/checklist.ts';
import type { Database } from '../../platform/database/index.ts';

const NAMED = 3;
const ACCEPTED_TYPES = ['audio/mpeg', 'audio/x-m4a', 'audio/mp4'];
const UNCONVERTED = ['wav', 'ogg'] as const;

/** For a caller who is known to be on the team. */
const publishedEpisodes = (db: Database, programId: string) =>
  db
    .selectFrom('episodes')
    .leftJoin('audio_assets as audio', 'audio.id', 'episodes.audio_id')
    .select(['episodes.title', 'episodes.enclosure_type', 'audio.format'])
    .where('episodes.program_id', '=', programId)
    .where('episodes.status', '=', 'published')
    .orderBy('episodes.sort_at', 'desc');

/** Advice that ends by naming the episodes, or none if there are none. */
function about(episodes: { title: string }[], advice: string) {
  const titles = episodes.map(({ title }) => title);
  return titles.length > 0 && `${advice} This concerns ${nameSome(titles, NAMED)}.`;
}

export async function checkFirstEpisode(db: Database, programId: string): Promise<Check> {
  const any = publishedEpisodes(db, programId).limit(1);
  const inFeed = any.where((eb) =>
    eb('audio.format', 'is', null).or('audio.format', 'not in', UNCONVERTED),
  );
  return check('episodes', 'At least one episode in the feed', {
    failed:
      !(await inFeed.executeTakeFirst()) &&
      ((await any.executeTakeFirst())
        ? 'Your episodes join the feed once their audio is converted.'
        : 'Publish an episode. A short trailer is enough to be listed.'),
  });
}

export async function checkNumbering(db: Database, programId: string): Promise<Check> {
  const unnumbered = await publishedEpisodes(db, programId)
    .where('episodes.episode_type', '=', 'full')
    .where((eb) => eb('episodes.number', 'is', null).or('episodes.number', '=', 0))
    .execute();
  return check('numbering', 'A number on every episode of the serial', {
    failed: about(unnumbered, 'Edit each episode and number it from 1, or make the show episodic.'),
  });
}

/** These only warn, and read every episode. */
export async function checkAudio(db: Database, programId: string): Promise<Check[]> {
  const episodes = await publishedEpisodes(db, programId)
    .where((eb) => eb('audio.format', 'is', null).or('audio.format', 'in', UNCONVERTED))
    .execute();
  const unconverted = episodes.filter(({ format }) => format !== null);
  const outside = episodes.filter(({ format }) => format === null);
  const foreign = outside.filter(
    ({ enclosure_type: type }) => !ACCEPTED_TYPES.includes(type ?? ''),
  );

  return [
    check('formats', 'Audio as MP3 or M4A', {
      warning:
        about(foreign, 'Directories may skip other formats. Upload the audio as MP3 instead.') ||
        about(
          unconverted,
          'WAV and Opus join the feed once they are converted. If that has failed, save the episode to try again, or upload it as MP3.',
        ),
    }),
    check('hosting', 'All audio stored here', {
      warning: about(
        outside,
        'Some audio still plays from the old host, and stops when you close that account. Copy it first, on the page of the move.',
      ),
    }),
  ];
}
