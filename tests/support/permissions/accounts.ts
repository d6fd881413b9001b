import { issueToken } from '../../../api/accounts/tokens.ts';
import { bodyOf, PASSWORD as password, registrationOf } from '../api.ts';
import { admins, anyone, members, row, withStandIn } from './row.ts';

async function resetToken({ site, newMember }) {
  return issueToken(site.db, 'reset-password', (await newMember()).id);
}

async function askForAddress({ me, newHandle }) {
  const { email } = registrationOf(newHandle());
  bodyOf(await me.post('/api/user/address-change', { email, password }));
  return email;
}

async function addressLink({ newMember, newHandle, mailedToken }) {
  const email = await askForAddress({ me: await newMember(), newHandle });
  return { body: { token: await mailedToken(email) } };
}

export const accounts = [
  row('GET /api/health', anyone()),
  row('GET /api/site', anyone()),
  row('GET /api/csrf-cookie', anyone(204)),
  row('POST /api/setup: once there is an admin', anyone(409), async ({ site, newHandle }) => ({
    body: {
      ...registrationOf(newHandle()),
      site_name: 'Mine',
      token: await issueToken(site.db, 'setup', null),
    },
  })),
  row('POST /api/register', anyone(201), ({ newHandle }) => ({
    body: registrationOf(newHandle()),
  })),
  row('POST /api/login', anyone(), ({ me }) => ({ body: { email: me.email, password } })),
  row('POST /api/logout', anyone(204), withStandIn()),
  row(
    'POST /api/logout/everywhere',
    members(204),
    withStandIn(() => ({ body: {} })),
  ),

  row('POST /api/verify-email', anyone(), async ({ newMember, mailedToken }) => ({
    body: { token: await mailedToken((await newMember({ verified: false })).email) },
  })),
  row(
    'POST /api/resend-verification-email',
    members(202),
    withStandIn(async ({ admin, me }) => {
      bodyOf(await admin.post(`/api/admin/users/${me.id}`, { email_verified: false }));
      return {};
    }),
  ),
  row('POST /api/forgot-password', anyone(202), ({ me }) => ({ body: { email: me.email } })),
  row('POST /api/tokens/check', anyone(), async (scene) => ({
    body: { purpose: 'reset-password', token: await resetToken(scene) },
  })),
  row('POST /api/reset-password', anyone(204), async (scene) => ({
    body: { password, token: await resetToken(scene) },
  })),

  row('GET /api/user', members()),
  row('POST /api/user/update', members(), () => ({ body: { bio: 'Up all night.' } })),
  row(
    'POST /api/user/password/update',
    members(204),
    withStandIn(() => ({
      body: { current_password: password, new_password: 'another long one' },
    })),
  ),
  row('POST /api/user/address-change', members(202), ({ newHandle }) => ({
    body: { email: registrationOf(newHandle()).email, password },
  })),
  row(
    'DELETE /api/user/address-change',
    members(204),
    async (scene) => (await askForAddress(scene), {}),
  ),
  row('GET /api/user/address-change', members()),
  row('POST /api/confirm-address/check', anyone(), addressLink),
  row('POST /api/confirm-address', anyone(), addressLink),
  row('GET /api/user/data.zip', members()),
  row('GET /api/user/deletion', members()),
  // An owner must first hand over a program that has hosts.
  row(
    'POST /api/user/delete',
    [401, 204, 204, 409, 204],
    withStandIn(() => ({ body: { password } })),
  ),

  row('GET /api/users', anyone(), () => ({ query: { limit: '100' } })),
  row('GET /api/users/check-userid', anyone(), () => ({ query: { user_id: 'owen' } })),
  row('GET /api/users/{id}', anyone(), ({ owner }) => ({ id: owner.id })),
  row('POST /api/admin/users/{id}', admins(), async ({ newMember }) => ({
    id: (await newMember()).id,
    body: { suspended: true },
  })),
  row('POST /api/admin/users/{id}: promoting oneself', admins(), ({ me }) => ({
    id: me.id,
    body: { role: 'admin' },
  })),
];
