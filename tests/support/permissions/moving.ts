import { bodyOf } from '../api.ts';
import { owners, row } from './row.ts';

const ofMove = ({ move }) => move();
const ofProgram = ({ program }) => program;

const toNewHost = ({ program, newFeed }) => ({
  id: program.id,
  body: { feed_url: newFeed(), accept_differences: true },
});

export const moving = [
  row('GET /api/programs/{id}/move-in/plan', owners(), ({ mirror }) => mirror()),
  row('POST /api/programs/{id}/move-in', owners(202), ({ newMirror }) => newMirror()),
  row('GET /api/programs/{id}/move-in', owners(), ofMove),
  row('POST /api/programs/{id}/move-in/retry', owners(), async ({ move }) => ({
    ...(await move()),
    body: {},
  })),
  row('POST /api/programs/{id}/move-in/comparison', owners(), ofMove),
  row('POST /api/programs/{id}/move-in/redirect-check', owners(), ofMove),
  row('POST /api/programs/{id}/move-in/cut-over', owners(), async ({ newMove }) => ({
    ...(await newMove()),
    body: { accept_incomplete: true },
  })),
  row('DELETE /api/programs/{id}/move-in', owners(), ({ newMove }) => newMove()),

  row('GET /api/programs/{id}/archive.zip', owners(), ofProgram),
  row('GET /api/programs/{id}/move-out', owners(), ofProgram),
  row('POST /api/programs/{id}/move-out/compare', owners(), toNewHost),
  row('POST /api/programs/{id}/move-out', owners(), toNewHost),
  row('DELETE /api/programs/{id}/move-out', owners(204), async (scene) => {
    const { id, body } = toNewHost(scene);
    bodyOf(await scene.owner.post(`/api/programs/${id}/move-out`, body));
    return { id };
  }),
];
