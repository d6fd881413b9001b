import sharp from 'sharp';
import { expect, test } from 'vitest';
import {
  bodyOf,
  createProgram,
  openSite,
  passTime,
  picture,
  registrationOf,
} from '../../tests/support/api.ts';
import { mp3File } from '../../tests/support/audio.ts';
import { DAY_MS } from '../platform/units.ts';

async function openAsAdmin(environment = {}) {
  const site = await openSite(environment);
  const root = await site.admin();
  return {
    site,
    root,
    change: async (fields) => bodyOf(await root.post('/api/admin/settings', fields)),
    register: async (handle, invitation?) =>
      (await site.browser()).post('/api/register', { ...registrationOf(handle), invitation }),
  };
}

test('a change shows at once, leaves the rest alone and is recorded if it changed anything', async () => {
  const { site, change } = await openAsAdmin();
  const before = bodyOf(await site.guest.get('/api/site'));
  await change({ name: 'Harbour Radio', description: ' By the\r\nsea. ' });
  await change({ name: 'Harbour Radio', registration_open: false });
  await change({});

  const after = bodyOf(await site.guest.get('/api/site'));
  expect(after).toMatchObject({ name: 'Harbour Radio', description: 'By the sea.' });
  expect(after.content_version).not.toBe(before.content_version);
  expect(
    await site.db.selectFrom('admin_actions').select('detail').orderBy('detail').execute(),
  ).toEqual([
    { detail: 'Name: Harbour Radio; New description' },
    { detail: 'Registration: closed' },
  ]);
});

test('a logo is padded to a square, outlives a bad file, and leaves nothing when removed', async () => {
  const { site, root, change } = await openAsAdmin();
  const { logo } = await change({ logo: await picture(60).resize(60, 20).jpeg().toBuffer() });
  const refusal = await root.post('/api/admin/settings', { logo: Buffer.from('No picture') });
  expect(refusal.status).toBe(415);

  passTime(DAY_MS);
  await site.worker.drain();
  const icon = async (path) => sharp((await site.guest.get(path)).bytes).metadata();
  expect(await icon(logo.app_path)).toMatchObject({ width: 192, hasAlpha: true });
  expect(await icon(logo.maskable_path)).toMatchObject({ width: 512, hasAlpha: false });
  expect(await icon(logo.apple_path)).toMatchObject({ width: 180, hasAlpha: false });
  const large = sharp((await site.guest.get(logo.large_path)).bytes);
  expect(await large.metadata()).toMatchObject({
    format: 'png',
    width: 512,
    height: 512,
    hasAlpha: true,
  });

  expect((await change({ remove_logo: true })).logo).toBeNull();
  await site.worker.drain();
  expect((await site.guest.get(logo.mark_path)).status).toBe(404);
  expect(await site.files()).toEqual([]);
});

test("closed registration lets one person in by each of the admin's links", async () => {
  const { root, change, register } = await openAsAdmin();
  await change({ registration_open: false });
  const invite = async () => bodyOf(await root.post('/api/admin/invitations')).token;
  const [token, revoked] = [await invite(), await invite()];

  expect((await register('ada')).body).toMatchObject({
    status: 403,
    detail: 'Registration is closed. Ask the admin for an invitation.',
  });
  expect((await register('root', token)).status).toBe(422);
  expect((await register('ada', token)).status).toBe(201);
  expect((await register('bob', token)).status).toBe(403);
  await root.delete('/api/admin/invitations');
  expect((await register('bob', revoked)).status).toBe(403);
  const old = await invite();
  passTime(7 * DAY_MS);
  expect((await register('bob', old)).status).toBe(403);
});

test("a team's link lets one person in too, and is still good for joining", async () => {
  const { site, root, change, register } = await openAsAdmin();
  await change({ registration_open: false });
  const { id } = await createProgram(root);
  const { token } = bodyOf(await root.post(`/api/programs/${id}/invitations`, {}));

  expect((await register('ada', token)).status).toBe(201);
  expect((await register('bob', token)).status).toBe(403);
  expect((await site.guest.get(`/api/invitations/${token}`)).status).toBe(200);
});

test("with approval on, a member's program waits and the admins are told until it is decided", async () => {
  const { site, root, change } = await openAsAdmin();
  await change({ programs_need_approval: true });
  const { id, status } = await createProgram(await site.member());
  const told = async () => bodyOf(await root.get('/api/notifications')).data;

  expect([status, (await createProgram(root)).status]).toEqual(['pending', 'active']);
  expect((await site.guest.get(`/api/programs/${id}`)).status).toBe(404);
  await site.worker.drain();
  expect(await told()).toMatchObject([{ program: { id }, path: '/admin/programs?status=pending' }]);
  await root.post(`/api/admin/programs/${id}/status`, { status: 'active' });
  expect(await told()).toEqual([]);
});

test("the admin's quota wins over MEMBER_QUOTA_MB until it is cleared", async () => {
  const { site, change } = await openAsAdmin({ MEMBER_QUOTA_MB: '1' });
  const ada = await site.member();
  const file = await mp3File({ seconds: 1 });

  await change({ member_quota_mb: 0 });
  expect((await ada.post('/api/uploads', { file })).status).toBe(413);
  await change({ member_quota_mb: '' });
  expect((await ada.post('/api/uploads', { file })).status).toBe(201);
  expect(bodyOf(await ada.get('/api/user/storage')).quota_bytes).toBe(1_048_576);
});
