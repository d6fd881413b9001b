import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import pg from 'pg';
import { describe, test, type TestContext } from 'vitest';
import { AGENTS } from '../../support/agents.ts';
import { bodyOf } from '../../support/api-caller.ts';
import { createEpisode } from '../../support/api-content.ts';
import { broadcast } from '../../support/encoder.ts';
import { episodesOf } from '../../support/feed-host.ts';
import { startCluster } from '../../support/postgres-cluster.ts';
import { PASSWORD, until } from '../../support/server.ts';
import { mp3Stream } from '../../support/streams.ts';
import { openMailServer } from './mail-server.ts';
import { openStation, TOGETHER } from './station.ts';

const unavailable = (detail: string) => ({
  status: 503,
  headers: { 'retry-after': '5' },
  body: { detail },
});
const AWAY = unavailable('The site cannot reach its database at the moment. Try again shortly.');
const BUSY = unavailable("The site's database is busy, so nothing was changed. Try again shortly.");

async function openOnPostgres(context: TestContext, settings = {}) {
  const cluster = await startCluster();
  context.onTestFinished(() => cluster.stop());
  const station = await openStation(context, { DATABASE_URL: cluster.url, ...settings });

  /** Another program's session. */
  async function connect() {
    const client = new pg.Client(cluster.url).on('error', () => undefined);
    await client.connect();
    return client;
  }
  async function untilWaiting(count: number, statement = '') {
    const onlooker = await connect();
    const waiting = "select from pg_stat_activity where wait_event_type = 'Lock' and query like $1";
    const isSo = async () => (await onlooker.query(waiting, [`%${statement}%`])).rowCount >= count;
    await until('a statement to wait for a lock', isSo);
    await onlooker.end();
  }
  return { cluster, station, connect, untilWaiting };
}

describe('the database', TOGETHER, () => {
  test.for([
    ['stopped', 'shutDown', 'start'],
    ['frozen', 'freeze', 'thaw'],
  ])('PostgreSQL is %s and comes back', async ([, leave, comeBack], context) => {
    const { expect } = context;
    const smtp = await openMailServer(context);
    const { cluster, station, connect, untilWaiting } = await openOnPostgres(context, {
      SMTP_URL: smtp.url,
    });
    const { creator, server } = station;
    const { id: episode_id, audio_path } = await createEpisode(creator);
    const { program, key } = await station.addRadio();
    const encoder = broadcast(key);
    const listener = await station.listen(program.id);
    const comment = () => creator.post('/api/comments', { episode_id, body: 'Hi' });
    const page = () =>
      creator.get('/dashboard', { authorization: '', cookie: `auth-token=${creator.token}` });
    await until('the recording', () => station.filesIn('recordings')[0]);

    // The outage finds a mail being sent, a download not yet written, and a write under way.
    const accept = smtp.holdAnswers();
    bodyOf(await creator.post('/api/forgot-password', { email: 'member1@example.org' }));
    await until('the mail', () => smtp.subjects.includes('Reset your password'));
    const other = await connect();
    await other.query('begin; update site set id = 1');
    bodyOf(await creator.get(audio_path, { authorization: '', 'user-agent': AGENTS.apple }));
    const underWay = comment();
    await untilWaiting(1, 'activity_version');
    await cluster[leave]();
    accept();

    expect(await underWay).toMatchObject(AWAY);
    const calls = Array.from({ length: 50 }, () => [comment(), creator.get('/api/user')]);
    for (const answer of await Promise.all(calls.flat())) expect(answer).toMatchObject(AWAY);
    const errorPage = await page();
    expect(errorPage).toMatchObject({ status: 503, headers: { 'retry-after': '5' } });
    expect(errorPage.text).toContain('Back in a Moment');
    expect(errorPage.text).toContain(AWAY.body.detail);
    expect(errorPage.headers['set-cookie']).toBeUndefined();
    await listener.hearMore();
    await (await station.listen(program.id)).hearMore();

    void other.end();
    await cluster[comeBack]();
    await until('the site', async () => (await page()).status === 200);
    expect((await comment()).status).toBe(201);
    const counts = `/api/analytics/episode/${episode_id}/listeners`;
    expect(await until('the count', async () => bodyOf(await creator.get(counts)).downloads)).toBe(
      1,
    );
    await listener.hearMore();
    bodyOf(await creator.post(`/api/programs/${program.id}/stream-key`));
    await until('the draft', async () => (await episodesOf(creator, program.id))[0]);
    encoder.destroy();
    expect(await episodesOf(creator, program.id)).toHaveLength(1);

    const later = await connect();
    const mailJobs = "select from jobs where kind like 'accounts.send%'";
    await until('the queue', async () => (await later.query(mailJobs)).rowCount === 0);
    expect(smtp.subjects.filter((subject) => subject === 'Reset your password')).toHaveLength(1);
    expect(station.complaints()).not.toContain('A failure was not handled');
    expect(station.complaints().length).toBeLessThan(20);
    expect(server.output()).toContain('The database is back');
  });

  test('a deadlock and a lock that stays are 503s, and passwords cause neither', async (context) => {
    const { expect } = context;
    const { station, connect, untilWaiting } = await openOnPostgres(context);
    const { creator, server } = station;
    const other = await connect();
    // Those who wait for a locked row keep their order. After an update they race for its new version.
    const lockMember = () => other.query("select from users where handle = 'member1' for update");
    const rename = () => creator.post('/api/user/update', { name: 'Ada' });

    bodyOf(await creator.post('/api/forgot-password', { email: 'member1@example.org' }));
    const link = await until('the link', () => /reset-password\/([\w-]+)/.exec(server.output()));
    await other.query('begin');
    await lockMember();
    const passwords = { current_password: PASSWORD, new_password: 'over the hills and far away' };
    const change = creator.post('/api/user/password/update', passwords);
    await untilWaiting(1, 'users');
    const reset = creator.post('/api/reset-password', { token: link[1], password: PASSWORD });
    await untilWaiting(2, 'users');
    await other.query('commit');
    expect([(await change).status, (await reset).status]).toEqual([204, 422]);

    // Whoever looks for the deadlock first is the one to fail.
    await other.query("begin; set local deadlock_timeout = '1min'");
    await other.query('lock table users in share mode');
    const deadlocked = rename();
    await untilWaiting(1, 'users');
    await other.query('update site set id = 1');
    expect(await deadlocked).toMatchObject(BUSY);

    expect(await rename()).toMatchObject(BUSY);
    await other.query('rollback');
    expect(bodyOf(await rename()).name).toBe('Ada');
  });

  test("SQLite under another program's lock refuses writes, and live audio goes on", async (context) => {
    const { expect } = context;
    const station = await openStation(context);
    const { creator } = station;
    const { program, key } = await station.addRadio();
    const encoder = broadcast(key);
    const listener = await station.listen(program.id);
    const post = () => creator.post('/api/posts', { title: 'News', body: 'Hi' });

    const other = new Sqlite(join(station.dataDir, 'skywave.db')).exec('begin immediate');
    const refused = Promise.all([post(), post(), post()]);
    // All that `hearMore` needs, so that the encoder's pace is no part of the race.
    encoder.write(mp3Stream({ seconds: 3 }));
    const first = await Promise.race([listener.hearMore().then(() => 'audio'), refused]);
    expect(first).toBe('audio');
    expect(await refused).toMatchObject([BUSY, BUSY, BUSY]);
    expect((await creator.get('/api/posts')).body.data).toEqual([]);

    other.close();
    expect((await post()).status).toBe(201);
  });
});
