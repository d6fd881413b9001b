import { describe, test } from 'vitest';
import { bodyOf } from '../../support/api-caller.ts';
import { until } from '../../support/server.ts';
import { openMailServer } from './mail-server.ts';
import { openStation, TOGETHER } from './station.ts';

describe('other services', TOGETHER, () => {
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
