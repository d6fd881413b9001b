import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { API_LINKS, openFrontDoor } from '../../tests/support/api-server.ts';
import { createEpisode, openSite, passTime, picture, upload } from '../../tests/support/api.ts';
import { m4aFile, mp3File, vbrMp3WithoutHeader, wavFile } from '../../tests/support/audio.ts';
import { GB, HOUR_MS, MB } from '../platform/units.ts';

const usedBytes = async (member) => (await member.get('/api/user/storage')).body.used_bytes;

test('a file is typed by its content, and its tags come back for the form', async () => {
  const site = await openSite();
  const ada = await site.member();
  const mp3 = await mp3File({ seconds: 2, title: 'Pilot', description: 'Notes', number: 3 });
  const file = new File([mp3], '../Grüße.wav', { type: 'text/plain' });
  const { status, body } = await ada.post('/api/uploads', { file });

  expect(status).toBe(201);
  expect(body).toEqual({
    id: expect.any(String),
    filename: 'Grüße.wav',
    has_video: false,
    header_bytes: 58,
    size_bytes: mp3.length,
    format: 'mp3',
    duration_seconds: expect.closeTo(2, 1),
    tags: { title: 'Pilot', description: 'Notes', number: 3 },
    warning: null,
  });
  expect(await site.files()).toEqual([`media/audio/${body.id}`]);
});

test('a VBR file without a header gets its true length and a warning', async () => {
  const ada = await (await openSite()).member();
  expect(await upload(ada, vbrMp3WithoutHeader({ seconds: 20 }))).toMatchObject({
    duration_seconds: expect.closeTo(20, 1),
    warning: expect.any(String),
  });
});

test.each([
  ['missing', 'text, not a file', 422, 'This field is required'],
  ['empty', Buffer.alloc(0), 422, 'empty'],
  ['cut off', (await mp3File({ seconds: 20 })).subarray(0, 99_999), 422, 'cut off'],
  ['not audio', await picture(8).png().toBuffer(), 415, 'not audio'],
  ['Apple Lossless', m4aFile({ seconds: 1, codec: 'alac', moov: 'last' }), 415, 'ALAC'],
])('a file that is %s is told so, and leaves nothing', async (_kind, file, status, cause) => {
  const site = await openSite();
  const ada = await site.member();

  expect((await ada.post('/api/uploads', { file })).body).toMatchObject({
    status,
    errors: { file: [expect.stringContaining(cause)] },
  });
  expect(await site.files()).toEqual([]);
  expect(await usedBytes(ada)).toBe(0);
});

test('a failure of the storage costs no quota', async () => {
  const site = await openSite();
  const ada = await site.member();
  vi.spyOn(site.platform.storage, 'put').mockRejectedValue(new Error('Disk failure'));

  await expect(upload(ada)).rejects.toThrow('Disk failure');
  expect(await site.files()).toEqual([]);
  expect(await usedBytes(ada)).toBe(0);
});

test('a member cancels their own upload only', async () => {
  const site = await openSite();
  const [ada, grace] = [await site.member('ada'), await site.member('grace')];
  const { id } = await upload(ada);

  expect((await grace.delete(`/api/uploads/${id}`)).status).toBe(404);
  expect((await ada.delete(`/api/uploads/${id}`)).status).toBe(204);
  expect(await site.files()).toEqual([]);
  expect(await usedBytes(ada)).toBe(0);
});

test('what no episode took, and what a killed process left, goes after a day', async () => {
  const site = await openSite();
  const ada = await site.member();
  await createEpisode(ada);
  const published = await site.files();
  await upload(ada);
  await writeFile(join(site.config.dataDir, 'scratch', 'left.tmp'), 'half');

  passTime(23 * HOUR_MS);
  await site.worker.drain();
  expect(await site.files()).toHaveLength(published.length + 2);
  passTime(3 * HOUR_MS);
  await site.worker.drain();
  expect(await site.files()).toEqual(published);
});

test('uploads stop at the quota, even in parallel, but not for admins', async () => {
  const site = await openSite({ MEMBER_QUOTA_MB: '1' });
  const [ada, root] = [await site.member(), await site.admin()];
  const file = wavFile({ seconds: 4 });
  const send = (member) => member.post('/api/uploads', { file });

  const answers = await Promise.all([send(ada), send(ada), send(ada)]);
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 413, 413]);
  expect((await send(ada)).body.detail).toBe(
    'This file does not fit your quota of 1 MB, of which you have used 689.1 kB. ' +
      'Delete an episode, or ask the admin for more room.',
  );
  expect((await ada.get('/api/user/storage')).body).toEqual({
    used_bytes: 705_644,
    quota_bytes: 1_048_576,
  });
  expect(await site.files()).toHaveLength(1);
  expect([(await send(root)).status, (await send(root)).status]).toEqual([201, 201]);
});

test('audio and covers stop at the disk reserve, while the rest of the site works', async () => {
  const site = await openSite({ DISK_RESERVE_MB: String(2 ** 30) });
  const root = await site.admin();
  const cover = await picture(8).png().toBuffer();
  const refused = [
    await root.post('/api/uploads', { file: await mp3File({ seconds: 1 }) }),
    await root.post('/api/uploads/resumable', '', {
      'tus-resumable': '1.0.0',
      'upload-length': '1',
    }),
    await root.post('/api/programs', { title: 'Full', cover }),
    await root.post('/api/programs', { title: 'Full' }),
  ];

  expect(refused.map(({ status }) => status)).toEqual([507, 507, 507, 507]);
  expect(refused[0].body.detail).toContain('Ask the admin to make space');
  expect(await site.files()).toEqual([]);
  expect((await root.post('/api/logout')).status).toBe(204);
});

async function beginUpload(link, sizeBytes, settings) {
  const site = await openSite(settings);
  const ada = await site.member();
  const request = (await openFrontDoor(site, { link })).begin('POST', '/api/uploads', {
    authorization: `Bearer ${ada.token}`,
    'content-type': 'multipart/form-data; boundary=b',
    ...(sizeBytes && { 'content-length': sizeBytes }),
  });
  request.write('--b\r\nContent-Disposition: form-data; name="file"; filename="a.mp3"\r\n\r\n');
  request.write(Buffer.alloc(4 * MB));
  return { site, request };
}

test.each(API_LINKS)('a file over 2 GB is refused while it is being sent (%s)', async (link) => {
  const { site, request } = await beginUpload(link, 3 * GB);
  expect(await request.refusal()).toMatchObject({
    status: 413,
    body: { errors: { file: ['This file is larger than the limit of 2 GB.'] } },
  });
  expect(await site.files()).toEqual([]);
});

test.each([
  ['local', 100 * MB],
  ['remote', 100 * MB],
  ['local', undefined],
  ['remote', undefined],
])('so is a file over the quota (%s, announced as %s)', async (link, sizeBytes) => {
  const { site, request } = await beginUpload(link, sizeBytes, { MEMBER_QUOTA_MB: '1' });
  request.write(Buffer.alloc(16 * MB));
  expect((await request.refusal()).body.detail).toContain('does not fit your quota of 1 MB');
  expect(await site.files()).toEqual([]);
});

test.each(API_LINKS)('a dropped connection leaves no file and no alarm (%s)', async (link) => {
  const { site, request } = await beginUpload(link, 100 * MB);
  await expect.poll(site.files, { timeout: 20_000 }).toHaveLength(1);
  request.destroy();

  await expect.poll(site.files, { timeout: 20_000 }).toEqual([]);
  expect(site.logged.filter(({ level }) => level === 'error')).toEqual([]);
});

test('a multipart upload whose process died holds its quota for only five minutes', async () => {
  const site = await openSite();
  const ada = await site.member();
  const stored = Promise.withResolvers();
  const put = vi.spyOn(site.platform.storage, 'put').mockReturnValue(stored.promise);
  const uploading = upload(ada);
  await vi.waitUntil(() => put.mock.calls.length, 20_000);
  const { expires_at } = await site.db.selectFrom('uploads').selectAll().executeTakeFirstOrThrow();
  expect(expires_at).toBeLessThanOrEqual(Date.now() + 300_000);

  stored.resolve(Buffer.concat(await put.mock.calls[0][1].toArray()).length);
  const { size_bytes } = await uploading;
  passTime(HOUR_MS);
  expect(await usedBytes(ada)).toBe(size_bytes);
});
