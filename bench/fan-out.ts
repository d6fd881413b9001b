import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Kysely } from 'kysely';
import type { Tables } from '../api/platform/database/schema.ts';
import { sqliteDialect } from '../api/platform/database/sqlite.ts';
import { bodyOf } from '../tests/support/api-caller.ts';
import { createEpisode, createProgram } from '../tests/support/api-content.ts';
import { insertFollowers } from '../tests/support/followers.ts';
import { ADMIN, startServer } from '../tests/support/server.ts';
import { longestHealthWaitMs, median, timed } from './timing.ts';

/** As many as a program may announce in an hour. */
const ROUNDS = 3;

async function measure(followers: number) {
  const site = await startServer(ADMIN);
  const db = new Kysely<Tables>({ dialect: sqliteDialect(join(site.dataDir, 'skywave.db')) });
  try {
    const admin = await site.logIn(ADMIN.ADMIN_EMAIL);
    const program = await createProgram(admin);
    await insertFollowers(db, program.id, followers);
    const unfinished = db.selectFrom('notices').select('id').where('audience', 'is not', null);
    async function untilDelivered() {
      while (await unfinished.executeTakeFirst()) await sleep(10);
    }

    const rounds = [];
    while (rounds.length < ROUNDS) {
      const { id } = await createEpisode(admin, { program_id: program.id, status: 'draft' });
      const answer = await timed(async () =>
        bodyOf(await admin.post('/api/episodes/update', { id, status: 'published' })),
      );
      const done = new AbortController();
      const [waitMs, delivery] = await Promise.all([
        longestHealthWaitMs(site, done.signal),
        timed(untilDelivered).finally(() => done.abort()),
      ]);
      rounds.push({ answerMs: answer.ms, deliveryMs: delivery.ms, waitMs });
    }

    const { count } = await db
      .selectFrom('notifications')
      .select((eb) => eb.fn.countAll<number>().as('count'))
      .executeTakeFirstOrThrow();
    if (count !== ROUNDS * followers) throw new Error(`${count} notifications were made.`);
    return (
      `publishing answers in ${median(rounds.map(({ answerMs }) => answerMs)).toFixed(1)} ms,` +
      ` all are told in ${(median(rounds.map(({ deliveryMs }) => deliveryMs)) / 1000).toFixed(1)} s,` +
      ` longest wait meanwhile ${Math.round(Math.max(...rounds.map(({ waitMs }) => waitMs)))} ms`
    );
  } finally {
    await db.destroy();
    await site.stop();
  }
}

export async function fanOut() {
  for (const followers of [10, 100_000]) {
    console.log(`  ${followers.toLocaleString('en')} followers: ${await measure(followers)}`);
  }
}
