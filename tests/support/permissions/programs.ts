import { bodyOf } from '../api.ts';
import { admins, anyone, members, owners, row, team, unlisted, hidden } from './row.ts';

const ofProgram = ({ program }) => program;
const ofSuspended = ({ suspended }) => suspended;

const newInvitation = async ({ owner, program }) =>
  bodyOf(await owner.post(`/api/programs/${program.id}/invitations`, {}));

export const programs = [
  row('GET /api/genres', anyone()),
  row('GET /api/programs', anyone()),
  row('GET /api/user/programs', anyone(), ({ owner }) => ({ query: { user_id: owner.id } })),
  row('GET /api/user/programs: my own', members()),
  row('GET /api/programs/{id}', anyone(), ofProgram),
  row('GET /api/programs/{id}: suspended', unlisted(), ofSuspended),
  row('POST /api/programs', members(201), () => ({ body: { title: 'Mine' } })),
  row('POST /api/programs/update', owners(), ({ program: { id } }) => ({
    body: { id, description: 'New' },
  })),
  row(
    'POST /api/programs/update: suspended',
    [401, 404, 403, 200, 200],
    ({ suspended: { id } }) => ({
      body: { id, description: 'New' },
    }),
  ),
  row('POST /api/programs/delete', owners(204), async ({ newProgram }) => ({
    body: { id: (await newProgram()).id },
  })),
  row('POST /api/admin/programs/{id}/status', admins(), async ({ newProgram }) => ({
    ...(await newProgram()),
    body: { status: 'suspended' },
  })),

  row('GET /api/programs/{id}/team', team(), ofProgram),
  row('GET /api/programs/{id}/team: suspended', hidden(), ofSuspended),
  row('DELETE /api/programs/{id}/team/{user_id}: another host', owners(204), async (scene) => {
    const other = await scene.newMemberAs('host');
    return { id: scene.program.id, user_id: other.id };
  }),
  row(
    'DELETE /api/programs/{id}/team/{user_id}: the host',
    team(204),
    async ({ newProgram, host }) => ({
      ...(await newProgram()),
      user_id: host.id,
    }),
  ),
  row('POST /api/programs/{id}/owner', owners(204), async ({ newProgram, host }) => ({
    ...(await newProgram()),
    body: { user_id: host.id },
  })),
  row('POST /api/programs/{id}/invitations', owners(201), ({ program }) => ({
    ...program,
    body: {},
  })),
  row('GET /api/programs/{id}/invitations', owners(), ofProgram),
  row('DELETE /api/programs/{id}/invitations/{invitation_id}', owners(204), async (scene) => ({
    id: scene.program.id,
    invitation_id: (await newInvitation(scene)).id,
  })),
  row('GET /api/invitations/{token}', anyone(), newInvitation),
  row('POST /api/invitations/{token}/accept', members(), async ({ bystander }) => {
    const program = bodyOf(await bystander.post('/api/programs', { title: 'Elsewhere' }));
    return newInvitation({ owner: bystander, program });
  }),

  row('GET /api/categories', anyone()),
  row('GET /sitemap.xml', anyone()),
  row('GET /programs/{id}/feed.xml', anyone(), ofProgram),
  row('GET /programs/{id}/feed.xml: suspended', anyone(404), ofSuspended),
  row('GET /api/programs/{id}/feed-settings', owners(), ofProgram),
  row('POST /api/programs/{id}/feed-settings', owners(), ({ program }) => ({
    ...program,
    body: { locked: true },
  })),
  row('GET /api/programs/{id}/readiness', owners(), ofProgram),
];
