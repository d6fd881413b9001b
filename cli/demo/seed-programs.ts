import type { Episode } from '../../api/episodes/index.ts';
import type { Upload } from '../../api/media/index.ts';
import { DAY_MS, HOUR_MS, isoTime } from '../../api/platform/units.ts';
import type { Program } from '../../api/programs/index.ts';
import type { Client } from './client.ts';
import { SAMPLE_NOTICES } from './content/station.ts';
import type { SampleEpisode, SampleProgram } from './content/types.ts';
import { renderCover } from './covers/render.ts';
import { seedSpoken } from './seed-spoken.ts';

export async function seedProgram(owner: Client, program: SampleProgram): Promise<Program> {
  const { title, description, genre, language, explicit, cover } = program;
  return owner.post('/programs', {
    kind: program.radio ? 'radio' : 'hosted',
    title,
    description: `${description}\n\n${SAMPLE_NOTICES[language]}`,
    genre,
    language,
    explicit,
    cover: cover && new File([await renderCover(cover)], 'cover.jpg'),
  });
}

function publicationOf({ release }: SampleEpisode) {
  if (release === 'draft') return { status: 'draft' };
  const thisHour = Date.now() - (Date.now() % HOUR_MS);
  return 'inDays' in release
    ? { status: 'scheduled', published_at: isoTime(thisHour + release.inDays * DAY_MS) }
    : { status: 'published', published_at: isoTime(thisHour - release.daysAgo * DAY_MS) };
}

export async function seedEpisode(
  owner: Client,
  program: Program,
  episode: SampleEpisode,
  wav: File,
) {
  const upload = await owner.post<Upload>('/uploads', { file: wav });
  const created = await owner.post<Episode>('/episodes', {
    program_id: program.id,
    upload_id: upload.id,
    title: episode.title,
    description: episode.notes,
    season: episode.season,
    number: episode.number,
    explicit: program.explicit,
    ...publicationOf(episode),
  });
  await seedSpoken(owner, created);
}
