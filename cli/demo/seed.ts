import type { Backend } from '../backend.ts';
import { PROGRAMS } from './content/station.ts';
import { compose } from './music/compose.ts';
import { perform } from './music/perform.ts';
import { toWav } from './music/wav.ts';
import { seedMembers } from './seed-members.ts';
import { seedEpisode, seedProgram } from './seed-programs.ts';

interface Options {
  report?: (step: string) => void;
  /** Cuts every episode to this length, for tests. */
  maxAudioSeconds?: number;
  /** Leaves the MP3 encoding, most of the work, to a worker that the caller starts. */
  leaveJobs?: boolean;
}

/** Fills a site that is not yet set up with the sample station, through its own API. */
export async function seedStation(backend: Backend, options: Options = {}) {
  const { report, maxAudioSeconds = Infinity, leaveJobs } = options;
  report?.('Signing up the members');
  const clientOf = await seedMembers(backend);

  for (const sample of PROGRAMS) {
    report?.(`Composing ${sample.episodes.length} episodes of ${sample.title}`);
    const owner = clientOf(sample.owner);
    const program = await seedProgram(owner, sample);
    for (const episode of sample.episodes) {
      const samples = perform(compose(sample.sound, episode.title), maxAudioSeconds);
      await seedEpisode(owner, program, episode, new File([toWav(samples)], 'episode.wav'));
    }
  }
  if (!leaveJobs) await backend.worker.drain();
}
