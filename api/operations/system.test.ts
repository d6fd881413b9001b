import { expect, test, vi } from 'vitest';
import {
  bodyOf,
  createEpisode,
  openSite,
  passTime,
  registrationOf,
} from '../../tests/support/api.ts';
import { DAY_MS } from '../platform/units.ts';
import { sweepMedia } from '../media/index.ts';
import { titleOf } from './job-wording.ts';

async function failMail() {
  const site = await openSite();
  const root = await site.admin();
  const send = vi
    .spyOn(site.platform.mailer, 'send')
    .mockRejectedValue(new Error('No answer from smtp://me:secret@127.0.0.1:25/?key=secret'));
  await (await site.browser()).post('/api/register', registrationOf('ada'));
  const queue = async () => bodyOf(await root.get('/api/admin/jobs'));

  await site.worker.drain();
  const [retrying] = (await queue()).failures;
  expect(retrying.failed_at).toBeNull();
  expect((await root.delete(`/api/admin/jobs/${retrying.id}`)).status).toBe(404);
  for (let attempt = 2; attempt <= 6; attempt += 1) {
    passTime(DAY_MS);
    await site.worker.drain();
  }
  send.mockRestore();
  const recorded = () => site.db.selectFrom('admin_actions').select('kind').execute();
  return { site, root, queue, recorded, path: `/api/admin/jobs/${retrying.id}` };
}

test('a failed job says what it was and why, without secrets, and can be retried', async () => {
  const { site, root, queue, recorded, path } = await failMail();
  expect(await queue()).toMatchObject({
    failed_count: 1,
    failures: [
      {
        title: 'Mailing a link to confirm an address',
        about: { title: 'Ada' },
        reason: 'No answer from smtp://127.0.0.1:25',
        attempts: 6,
      },
    ],
  });

  await root.post(`${path}/retry`);
  expect(await queue()).toMatchObject({ queued_count: 1, failures: [] });
  expect(await site.outbox()).toMatchObject([{ to: 'ada@example.org' }]);
  expect(await recorded()).toEqual([{ kind: 'job.retry' }]);
});

test('a discarded job never runs', async () => {
  const { site, root, recorded, path } = await failMail();
  await root.delete(path);
  expect((await root.post(`${path}/retry`)).status).toBe(404);
  expect(await site.outbox()).toEqual([]);
  expect(await recorded()).toEqual([{ kind: 'job.discard' }]);
});

test('a cover from before sizes were kept is measured by the next sweep', async () => {
  const site = await openSite();
  const root = await site.admin();
  await createEpisode(await site.member());
  const pictureBytes = async () => bodyOf(await root.get('/api/admin/storage')).kinds[3].bytes;
  const stored = await pictureBytes();

  await site.db.updateTable('images').set({ size_bytes: null }).execute();
  expect(await pictureBytes()).toBe(0);
  await sweepMedia.run(site.platform);
  expect(await pictureBytes()).toBe(stored);
});

test('storage is told by kind and by member, and a missing ffmpeg is noticed', async () => {
  const site = await openSite({ FFMPEG_PATH: 'no-ffmpeg', MEMBER_QUOTA_MB: '1' });
  const root = await site.admin();
  await createEpisode(await site.member());
  await site.db.updateTable('audio_assets').set({ size_bytes: 5000 }).execute();

  const { kinds, members } = bodyOf(await root.get('/api/admin/storage'));
  expect(kinds[0]).toEqual({ kind: 'audio', bytes: 5000 });
  expect(kinds[3].bytes).toBeGreaterThan(0);
  expect(members).toEqual([
    { user_id: 'ada', name: 'Ada', used_bytes: 5000, quota_bytes: 1_048_576 },
  ]);
  expect(bodyOf(await root.get('/api/admin/system'))).toMatchObject({
    version: expect.stringMatching(/^\d+\.\d+\.\d+/),
    has_ffmpeg: false,
  });
});

test('every kind of job has a title in words', async () => {
  const { jobs } = await openSite();
  const titles = jobs.map(({ kind }) => titleOf(kind));
  expect(titles.length).toBeGreaterThan(30);
  expect(titles.filter((title) => title.startsWith('Background work'))).toEqual([]);
});
