import { sql } from 'kysely';
import { expect, inject, onTestFinished, test } from 'vitest';
import {
  bodyOf,
  captureLog,
  createEpisode,
  createProgram,
  openSite,
  passTime,
  scratchFolder,
} from '../tests/support/api.ts';
import { createPostgresDatabase } from '../tests/support/database.ts';
import { comment, follow, unfollow } from '../tests/support/notifications.ts';
import { Tally } from './analytics/index.ts';
import { parseConfig } from './platform/config.ts';
import { DAY_MS } from './platform/units.ts';
import { openDatabase } from './platform/database/index.ts';
import { migrate, migrationsUpTo } from './platform/database/migrate.ts';
import { runStatements } from './platform/database/statements.ts';

const byEpisode = 'join episodes on id = episode_id';

/** What each holds, leaving out zeros, and the same from the rows that it stands for. */
const DERIVED = {
  program_totals: [
    'select * from program_totals',
    'select program_id, sum(downloads) from app_days group by 1',
  ],
  program_app_days: [
    'select * from program_app_days',
    'select program_id, day, app, device, sum(downloads) from app_days group by 1, 2, 3, 4',
  ],
  program_play_days: [
    'select * from program_play_days where web_plays != 0',
    `select program_id, day, sum(web_plays) from episode_days ${byEpisode} group by 1, 2`,
  ],
  program_part_days: [
    'select * from program_part_days where web_plays != 0',
    `select program_id, day, part, sum(web_plays) from part_days ${byEpisode} group by 1, 2, 3`,
  ],
  follow_days: [
    'select * from follow_days where total != 0',
    `select program_id, created_at / ${DAY_MS}, count(*) from follows
      where program_id is not null group by 1, 2`,
  ],
  member_days: [
    'select * from member_days where total != 0',
    `select created_at / ${DAY_MS}, role, email_verified, suspended, count(*) from users
      group by 1, 2, 3, 4`,
  ],
  site_totals: ['select * from site_totals', "select 'comments', count(author_id) from comments"],
  'comments.program_id': [
    'select id, program_id from comments',
    'select comments.id, episodes.program_id from comments join episodes on episodes.id = episode_id',
  ],
  'users.lower_name': ['select id, lower_name from users', 'select id, lower(name) from users'],
};

async function expectAgreement(db) {
  const read = async (query) =>
    (await sql.raw(query).execute(db)).rows.map((row) => Object.values(row).join()).sort();
  for (const [name, [kept, details]] of Object.entries(DERIVED)) {
    expect(await read(kept), name).not.toEqual([]);
    expect(await read(kept), name).toEqual(await read(details));
  }
}

async function addListening(db, episodes) {
  const tally = new Tally();
  for (const [index, { id, program_id }] of episodes.entries()) {
    for (const day of [20_000, 20_001 + index]) {
      const of = { program_id, episode_id: id, day };
      tally.downloads({ ...of, app: 'Spotify', device: 'Phone' }, 3 + index);
      tally.downloads({ ...of, app: `App ${index}`, device: 'Phone' });
      tally.webPlays(of, 2 + index);
      for (const part of [0, 1 + index]) tally.partHeard(of, part, 1 + index);
    }
  }
  await tally.save(db);
}

test('totals agree with their rows, as those come, change and go', async () => {
  const site = await openSite();
  const [admin, ada, bea] = [await site.admin(), await site.member(), await site.member('bea')];
  const [program, other] = [await createProgram(ada), await createProgram(ada)];
  const episodes = [];
  for (const { id } of [program, program, program, other])
    episodes.push(await createEpisode(ada, { program_id: id }));
  await addListening(site.db, episodes);
  await addListening(site.db, episodes.slice(1));
  passTime(DAY_MS);
  const fans = [bea, await site.member('cyd'), await site.member('dee'), await site.member('eve')];
  for (const fan of fans) {
    for (const target of [program, other]) await follow(fan, 'program', target);
    await follow(fan, 'user', ada);
    for (const episode of episodes) {
      const { id } = await comment(fan, episode, 'Lovely.');
      await comment(ada, episode, 'Thank you.', id);
    }
  }
  await expectAgreement(site.db);

  await unfollow(bea, 'program', program);
  await unfollow(bea, 'user', ada);
  bodyOf(await bea.post('/api/user/update', { name: 'BÉA' }));
  bodyOf(await ada.post('/api/episodes/update', { id: episodes[0].id, status: 'draft' }));
  bodyOf(await ada.post('/api/episodes/delete', { id: episodes[1].id }));
  bodyOf(await admin.post(`/api/admin/users/${fans[1].id}`, { suspended: true }));
  bodyOf(await admin.post(`/api/admin/users/${bea.id}`, { role: 'admin' }));
  await expectAgreement(site.db);

  bodyOf(await admin.delete(`/api/admin/users/${fans[2].id}`));
  bodyOf(await ada.post('/api/programs/delete', { id: other.id }));
  await site.worker.drain();
  await expectAgreement(site.db);
});

test('an upgrade works them out from the rows that are there', async () => {
  const server = inject('databaseUrl');
  const postgres = server && (await createPostgresDatabase(server));
  if (postgres) onTestFinished(postgres.drop);
  const settings = {
    DATA_DIR: await scratchFolder(),
    ...(postgres && { DATABASE_URL: postgres.url }),
  };
  const db = openDatabase(parseConfig(settings), captureLog().log);
  onTestFinished(() => db.destroy());
  await migrate(db, migrationsUpTo('0024-growth'));
  const episode = (id, status) =>
    `('${id}', '${id}', 'p', 'Tide', '', '', '', 0, '${status}', 1, 1)`;
  await runStatements(
    db,
    `insert into images (id, color, "generated", keep_until) values ('c', '#000000', 1, 0);
    insert into users (id, handle, name, email, password_hash, role, email_verified, created_at)
      values ('u', 'ada', 'Ada', 'ada@example.org', '', 'user', 1, ${DAY_MS});
    insert into programs (id, guid, kind, title, description, genre, language, explicit, cover_id,
      status, created_at, updated_at)
      values ('p', 'g', 'hosted', 'Tides', '', 'Arts', 'en', 0, 'c', 'active', 1, 1);
    insert into episodes (id, guid, program_id, title, description, description_html, summary,
      explicit, status, created_at, updated_at)
      values ${episode('e', 'published')}, ${episode('f', 'draft')};
    insert into comments values ('a', 'e', null, 'u', 'Hello', null, 1), ('b', 'e', null, null, '', null, 1);
    insert into follows (id, follower_id, program_id, created_at) values ('f', 'u', 'p', ${DAY_MS});
    insert into program_days (program_id, day, downloads) values ('p', 1, 5), ('p', 2, 4);
    insert into app_days values ('p', 1, 'e', 'Spotify', 'Phone', 2), ('p', 1, 'f', 'Spotify', 'Phone', 3),
      ('p', 2, 'deleted', 'Sonos', 'Speaker or TV', 4);
    insert into episode_days values ('e', 1, 2, 1), ('f', 1, 3, 2);
    insert into part_days values ('e', 1, 0, 1), ('f', 1, 0, 2), ('f', 1, 1, 1)`,
  );

  await migrate(db);

  await expectAgreement(db);
});
