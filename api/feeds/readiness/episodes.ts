import { visibleEpisodes } from '../../episodes/index.ts';
import { check, nameSome, type Check } from '../../platform/checklist.ts';
import type { Database } from '../../platform/database/index.ts';
import type { Viewer } from '../../platform/http/route.ts';

const NAMED = 3;
const ACCEPTED_TYPES = ['audio/mpeg', 'audio/x-m4a', 'audio/mp4'];

const publishedEpisodes = (db: Database, viewer: Viewer, programId: string) =>
  visibleEpisodes(db, viewer)
    .leftJoin('audio_assets as audio', 'audio.id', 'episodes.audio_id')
    .select(['episodes.title', 'episodes.number', 'episodes.episode_type'])
    .select(['episodes.enclosure_type', 'audio.format'])
    .where('episodes.program_id', '=', programId)
    .where('episodes.status', '=', 'published')
    .orderBy('episodes.sort_at', 'desc')
    .execute();

/** Advice that ends by naming the episodes, or none if there are none. */
function about(episodes: { title: string }[], advice: string) {
  const titles = episodes.map(({ title }) => title);
  return titles.length > 0 && `${advice} This concerns ${nameSome(titles, NAMED)}.`;
}

export async function checkEpisodes(
  db: Database,
  viewer: Viewer,
  programId: string,
  isSerial: boolean,
): Promise<Check[]> {
  const episodes = await publishedEpisodes(db, viewer, programId);
  const unconverted = episodes.filter(({ format }) => format === 'wav' || format === 'ogg');
  const outside = episodes.filter(({ format }) => format === null);
  const foreign = outside.filter(
    ({ enclosure_type: type }) => !ACCEPTED_TYPES.includes(type ?? ''),
  );
  const unnumbered = episodes.filter(
    ({ number, episode_type }) => episode_type === 'full' && !number,
  );
  const numbering = check('numbering', 'A number on every episode of the serial', {
    failed: about(unnumbered, 'Edit each episode and number it from 1, or make the show episodic.'),
  });

  return [
    check('episodes', 'At least one episode in the feed', {
      failed:
        episodes.length === unconverted.length &&
        (episodes.length > 0
          ? 'Your episodes join the feed once their audio is converted.'
          : 'Publish an episode. A short trailer is enough to be listed.'),
    }),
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
    ...(isSerial ? [numbering] : []),
  ];
}
