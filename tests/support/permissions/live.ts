import { bodyOf } from '../api.ts';
import { eventually } from '../live.ts';
import { mp3Stream } from '../streams.ts';
import { admins, anyone, owners, personal, row, team, unlisted, hidden } from './row.ts';
import { SCHEDULE } from './stage.ts';

const SOUND = mp3Stream({ seconds: 1 });

const ofProgram = ({ program }) => program;
const ofSuspended = ({ suspended }) => suspended;

/** A new program, on air from the browser studio. */
async function newShow({ newProgram, owner }, by = owner) {
  const { id } = await newProgram();
  const session = bodyOf(await by.post(`/api/programs/${id}/studio`, {}));
  bodyOf(await by.post(`/api/studio/${session.id}/audio?offset=0`, SOUND));
  const broadcastId = await eventually(
    async () => bodyOf(await by.get(`/api/programs/${id}/live`)).broadcast.id,
  );
  return { id, session, broadcast: { id: broadcastId } };
}

const stoppedBy = (name: string) => async (scene) => {
  const { id, broadcast } = await newShow(scene, scene.host);
  bodyOf(await scene[name].post(`/api/live/${broadcast.id}/stop`));
  return { id, body: { user_id: scene.host.id } };
};

export const live = [
  row('GET /api/schedule', anyone()),
  row('GET /api/programs/{id}/schedule', anyone(), ofProgram),
  row('GET /api/programs/{id}/schedule: suspended', unlisted(), ofSuspended),
  row('POST /api/programs/{id}/schedule', owners(), ({ program }) => ({
    ...program,
    body: SCHEDULE,
  })),
  row('GET /programs/{id}/schedule.ics', anyone(), ofProgram),
  row('GET /programs/{id}/schedule.ics: suspended', anyone(404), ofSuspended),

  row('GET /api/programs/{id}/live', team(), ofProgram),
  row('POST /api/programs/{id}/stream-key', team(201), ofProgram),
  row('DELETE /api/programs/{id}/stream-key', team(204), ofProgram),
  row('POST /api/programs/{id}/studio', team(201), async ({ newProgram }) => ({
    ...(await newProgram()),
    body: {},
  })),
  row('POST /api/studio/{id}/audio', personal(), async (scene) => ({
    ...(await newShow(scene)).session,
    query: { offset: String(SOUND.length) },
    body: SOUND,
  })),
  row('DELETE /api/studio/{id}', personal(204), async (scene) => (await newShow(scene)).session),
  row('POST /api/programs/{id}/now-playing', team(204), async (scene) => ({
    ...(await newShow(scene)),
    body: { title: 'A song' },
  })),
  row('POST /api/live/{id}/stop', team(204), async (scene) => (await newShow(scene)).broadcast),
  row('POST /api/programs/{id}/live/allow: stopped by the owner', owners(204), stoppedBy('owner')),
  row('POST /api/programs/{id}/live/allow: stopped by an admin', admins(204), stoppedBy('admin')),
  row('GET /api/live/{id}/tracks.csv', team(), async (scene) => (await newShow(scene)).broadcast),

  row('GET /stream/{program}', anyone(), async (scene) => ({ program: (await newShow(scene)).id })),
  row('GET /stream', anyone(), async (scene) => {
    bodyOf(
      await scene.admin.post('/api/admin/station', {
        fallback_program_id: (await newShow(scene)).id,
      }),
    );
    return {};
  }),
  row('GET /api/live', anyone()),
  row('GET /api/live/history', anyone()),
  row('GET /api/live/server-status', anyone()),
  row('POST /api/admin/station', admins(204), ({ program }) => ({
    body: { fallback_program_id: program.id },
  })),
  row('GET /api/admin/station/programs', admins()),
  row('POST /api/admin/station/programs', admins(204), ({ program }) => ({
    body: { program_id: program.id, on_station: true },
  })),

  row('GET /api/programs/{id}/recording', team(), ofProgram),
  row('POST /api/programs/{id}/recording', owners(), ({ program }) => ({
    ...program,
    body: { mode: 'off' },
  })),
  row('GET /api/programs/{id}/recording/status', team(), ofProgram),
  row('GET /api/episodes/{id}/recording', team(), ({ episode }) => episode),
  row('GET /api/episodes/{id}/recording: a draft', hidden(), ({ draft }) => draft),
];
