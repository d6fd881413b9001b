import { upload } from '../api.ts';
import { anyone, hidden, owners, row, team, unlisted } from './row.ts';

const withWaveform = (name: string) => async (scene) => {
  const { id } = scene[name];
  const sound = JSON.stringify({ peaks: [0, 100] });
  await scene.site.db
    .updateTable('episode_audio')
    .set({ sound })
    .where('episode_id', '=', id)
    .execute();
  return { id };
};

export const processing = [
  row('GET /api/episodes/{id}/waveform', anyone(), withWaveform('episode')),
  row('GET /api/episodes/{id}/waveform: a draft', unlisted(), withWaveform('draft')),
  row('GET /api/episodes/{id}/processing', team(), ({ episode }) => episode),
  row('GET /api/episodes/{id}/processing: a draft', hidden(), ({ draft }) => draft),
  ...['', '/restore', '/retry'].map((action) =>
    row(`POST /api/episodes/{id}/processing${action}`, team(), ({ episode: { id } }) => ({
      id,
      body: {},
    })),
  ),
  row('POST /api/episodes/{id}/processing/replace', team(), async ({ me, audio, newEpisode }) => ({
    id: (await newEpisode()).id,
    body: { upload_id: (await upload(me, audio)).id },
  })),
  row('GET /api/programs/{id}/sound', team(), ({ program }) => program),
  row('POST /api/programs/{id}/sound', owners(), ({ program: { id } }) => ({
    id,
    body: { is_levelled: false },
  })),
];
