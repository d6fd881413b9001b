import { bodyOf } from '../api.ts';
import { admins, row } from './row.ts';

const ofNewMember = async ({ newMember }) => ({ id: (await newMember()).id });

export const admin = [
  row('GET /api/admin/users', admins()),
  row('GET /api/admin/users/{id}/deletion', admins(), ofNewMember),
  row('DELETE /api/admin/users/{id}', admins(204), ofNewMember),
  row('POST /api/admin/users/{id}/link', admins(201), ({ me }) => ({
    id: me.id,
    body: { purpose: 'reset-password' },
  })),
  row('GET /api/admin/programs', admins()),
  row('GET /api/admin/audit', admins()),
  row('POST /api/admin/reports/{id}/uphold', admins(204), async ({ admin, bystander, newPost }) => {
    const report = { target_type: 'post', target_id: (await newPost()).id, reason: 'spam' };
    bodyOf(await bystander.post('/api/reports', report));
    const [{ id }] = bodyOf(await admin.get('/api/admin/reports')).data;
    return { id, body: { remove: true } };
  }),
  ...['stats', 'recent-users', 'recent-programs', 'user-trend', 'genre-distribution'].map((name) =>
    row(`GET /api/analytics/dashboard/${name}`, admins()),
  ),
];
