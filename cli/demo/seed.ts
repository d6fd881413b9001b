import type { Backend } from '../backend.ts';
import { CREATORS } from './content/members.ts';
import { harbourNights } from './content/programs/harbour-nights.ts';
import { PROGRAMS } from './content/station.ts';
import type { SampleProgram } from './content/types.ts';
import { compose } from './music/compose.ts';
import { perform } from './music/perform.ts';
import { toWav } from './music/wav.ts';
import { seedAudience } from './seed-audience.ts';
import { seedCommunity } from './seed-community.ts';
import { seedMembers } from './seed-members.ts';
import { seedEpisode, seedProgram } from './seed-programs.ts';
import { seedRadio } from './seed-radio.ts';

interface Options {
  report?: (step: string) => void;
  /** Part of the station, for tests. */
  programs?: SampleProgram[];
  /** Cuts every episode to this length, for tests. */
  maxAudioSeconds?: number;
  /** Leaves the MP3 encoding, most of the work, to a worker that the caller starts. */
  leaveJobs?: boolean;
}

/** Until it is encoded, an episode plays as WAV, which is too much for a slow link. */
async function encodeNewestFirst({ platform: { db } }: Backend, before: number) {
  const oldestFirst = await db
    .selectFrom('episodes')
    .select('id')
    .where('status', '=', 'published')
    .orderBy('published_at')
    .execute();
  for (const [index, { id }] of oldestFirst.entries()) {
    await db
      .updateTable('jobs')
      .set({ run_at: before - index })
      .where('kind', '=', 'processing.episode')
      .where('payload', '=', JSON.stringify({ episodeId: id }))
      .execute();
  }
}

/** Fills a site that is not yet set up with the sample station, through its own API. */
export async function seedStation(backend: Backend, options: Options = {}) {
  const {
    report,
    programs = [harbourNights, ...PROGRAMS],
    maxAudioSeconds = Infinity,
    leaveJobs,
  } = options;
  const startedAt = Date.now();
  report?.('Signing up the members');
  const clientOf = await seedMembers(backend, Object.values(CREATORS));

  for (const sample of programs) {
    report?.(`Making ${sample.title}`);
    const owner = clientOf(sample.owner);
    const program = await seedProgram(owner, sample);
    if (sample.radio) await seedRadio(clientOf, program, sample);
    for (const episode of sample.episodes) {
      const samples = perform(compose(sample.sound, episode.title), maxAudioSeconds);
      await seedEpisode(owner, program, episode, new File([toWav(samples)], 'episode.wav'));
    }
  }
  report?.('Adding posts, likes and comments');
  await seedCommunity(clientOf);
  report?.('Making up a history of listening, for the charts');
  await seedAudience(backend.platform.db);
  await (leaveJobs ? encodeNewestFirst(backend, startedAt) : backend.worker.drain());
}
