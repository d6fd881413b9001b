import type { Episode } from '../../api/episodes/index.ts';
import { createSplitter } from '../../api/frames/index.ts';
import { SECOND_MS } from '../../api/platform/units.ts';
import type { Client } from './client.ts';
import { PROGRAMS } from './content/station.ts';

const PIECE_MS = 2 * SECOND_MS;

// What visitors upload may be hours long, or in a format that would cut listeners off.
const SAMPLE_TITLES = new Set(
  PROGRAMS.flatMap(({ episodes }) => episodes.map(({ title }) => title)),
);

/** The sample episode after this one, among those that are public and encoded by now. */
export async function nextTune(client: Client, previous?: Episode): Promise<Episode | undefined> {
  const { data } = await client.get<{ data: Episode[] }>('/episodes?limit=100');
  const tunes = data.filter(
    ({ title, status, audio_type }) =>
      SAMPLE_TITLES.has(title) && status === 'published' && audio_type === 'audio/mpeg',
  );
  return tunes[tunes.findIndex(({ id }) => id === previous?.id) + 1] ?? tunes[0];
}

/** Cuts an MP3 file between frames, leaving out its tags. */
export function* piecesOf(mp3: Buffer) {
  let frames: Buffer[] = [];
  let durationMs = 0;
  for (const frame of createSplitter().push(mp3)) {
    if (durationMs >= PIECE_MS) {
      yield { bytes: Buffer.concat(frames), durationMs };
      frames = [];
      durationMs = 0;
    }
    frames.push(frame.bytes);
    durationMs += frame.durationSeconds * SECOND_MS;
  }
  yield { bytes: Buffer.concat(frames), durationMs };
}
