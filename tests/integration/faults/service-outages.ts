import { describe, test } from 'vitest';
import { bodyOf } from '../../support/api-caller.ts';
import { createEpisode, upload } from '../../support/api-content.ts';
import { mp3File, wavFile } from '../../support/audio.ts';

import { startSeaweed } from '../../support/seaweed.ts';
import { until } from '../../support/server.ts';
import { openMailServer } from './mail-server.ts';
import { openStation, TOGETHER } from './station.ts';

const STORE_AWAY = {
  status: 503,
  headers: { 'retry-after': '5' },
  body: { detail: 'The media store is not available. Try again in a moment.' },
};

describe('other services', TOGETHER, () => {
  test.for([
    ['stopped', 'goAway', 'comeBack'],
    ['frozen', 'freeze', 'thaw'],
  ])('the store is %s and comes back', async ([, leave, comeBack], context) => {
    const { expect } = context;
    const store = await startSeaweed();
    context.onTestFinished(store.stop);
    const station = await openStation(context, store.settings);
    const { creator, sql } = station;
    const file = await mp3File({ seconds: 5 });
    const { id, program_id, audio_path } = await createEpisode(creator, { audio: file });
    const wav = await upload(creator, wavFile({ seconds: 2 }));

    await store[leave]();
    const episode = { title: 'To be encoded', program_id, upload_id: wav.id };
    const { id: waitingId } = bodyOf(await creator.post('/api/episodes', episode));
    const downloads = Array.from({ length: 30 }, () => creator.get(audio_path));
    for (const answer of await Promise.all([
      creator.post('/api/uploads', { file }),
      ...downloads,
    ])) {
      expect(answer).toMatchObject(STORE_AWAY);
    }
    expect((await creator.get(`/episodes/${id}`)).status).toBe(200);
    const putOff =
      "select attempts from jobs where kind = 'processing.episode' and error is not null";
    await until('the job to be put off at no cost', () => sql(putOff)[0] === 0);

    await store[comeBack]();
    expect((await creator.get(audio_path)).bytes.equals(file)).toBe(true);
    await upload(creator, file);
    await until('the encoding', async () =>
      bodyOf(await creator.get(`/api/episodes/${waitingId}`)).audio_path?.endsWith('.mp3'),
    );
    await until('no scratch file', () => station.filesIn('scratch').length === 0);
    expect(sql('select count(*) from uploads')).toEqual([1]);
    expect(station.complaints()).not.toContain('A failure was not handled');
    expect(station.complaints().length).toBeLessThan(6);
  });

  test.for([
    ['stopped', 'shutDown', 'start', 8],
    ['frozen', 'freeze', 'thaw', 1],
  ])(
    'mail waits for a server that is %s, and arrives once',
    async ([, leave, comeBack, tries], context) => {
      const { expect } = context;
      const smtp = await openMailServer(context);
      const station = await openStation(context, { SMTP_URL: smtp.url });
      const { creator, sql } = station;
      const mailJobs = "from jobs where kind like 'accounts.send%'";
      await until('earlier mail', () => sql(`select id ${mailJobs}`).length === 0);
      smtp.subjects.length = 0;

      await smtp[leave]();
      const asked = await creator.post('/api/forgot-password', { email: 'member1@example.org' });
      expect(asked.status).toBe(202);
      // Eight are more than a failing job has.
      for (let count = 0; count < tries; count += 1) {
        await until('a try', () => sql(`select id ${mailJobs} and error is not null`)[0]);
        expect(sql(`select failed_at ${mailJobs}`)).toEqual([null]);
        if (count < tries - 1)
          sql("update jobs set run_at = 0, error = null where kind like 'accounts.send%'");
      }
      const admin = await station.admin();
      expect(JSON.stringify(bodyOf(await admin.get('/api/admin/jobs')))).toMatch(
        /ECONNREFUSED|Greeting never received/,
      );

      await smtp[comeBack]();
      await until('the queue', () => sql(`select id ${mailJobs}`).length === 0);
      expect(smtp.subjects).toEqual(['Reset your password']);
      expect(station.complaints()).toEqual(['A job failed']);
    },
  );
});
