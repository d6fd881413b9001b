import type { Episode } from '../../api/episodes/index.ts';
import type { Client } from './client.ts';
import { SPOKEN } from './content/spoken.ts';

const clock = (seconds: number) => new Date(seconds * 1000).toISOString().slice(11, 23);

/** Adds the episode's chapters and transcript, if it is one of those that have them. */
export async function seedSpoken(owner: Client, { id, title, duration_seconds }: Episode) {
  const spoken = SPOKEN[title];
  if (!spoken) return;
  const end = duration_seconds ?? 0;
  const chapters = spoken.chapters
    .filter(([seconds]) => seconds < end)
    .map(([start_seconds, title, url]) => ({ start_seconds, title, url }));
  await owner.postJson(`/episodes/${id}/chapters`, { chapters });

  const cues = spoken.lines.map(
    ([seconds, speaker, text], index) =>
      `${clock(seconds)} --> ${clock(spoken.lines[index + 1]?.[0] ?? end)}\n<v ${speaker}>${text}\n`,
  );
  const file = new File([['WEBVTT\n', ...cues].join('\n')], 'transcript.vtt');
  await owner.post(`/episodes/${id}/transcript`, { file });
}
