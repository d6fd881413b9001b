import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { parseConfig } from '../../api/platform/config.ts';
import { openDatabase } from '../../api/platform/database/index.ts';
import { createLog } from '../../api/platform/log.ts';
import { ADMIN, startServer } from '../../tests/support/server.ts';
import { addDownloads } from './audience.ts';
import * as catalogue from './catalogue.ts';
import { createChance } from './chance.ts';
import * as community from './community.ts';
import { makeFounders } from './founders.ts';

/** Only for the connection that fills the site. */
const BULK_PRAGMAS = ['synchronous = off', 'cache_size = -1000000', 'wal_autocheckpoint = 100000'];

export function databaseOf(settings: Record<string, string>) {
  const config = parseConfig(settings);
  return openDatabase(config, createLog(config));
}

async function addRows(making: catalogue.Making) {
  const memberIds = await catalogue.addMembers(making);
  const programs = await catalogue.addPrograms(making, memberIds);
  const episodes = await catalogue.addEpisodes(making, programs);
  await catalogue.addPosts(making, programs);
  await catalogue.addBroadcasts(making, programs);
  const crowd = { memberIds, programs, episodes };
  await community.addFollows(making, crowd);
  await community.addLikes(making, crowd);
  await community.addComments(making, crowd);
  await community.addNotifications(making, crowd);
  await community.addListening(making, crowd);
  await community.addModeration(making, crowd);
  await community.recount(making);
  await addDownloads(making, episodes);
}

/** Fills an empty site, `scale` times the usual size. */
export async function generateSite(settings: Record<string, string>, scale: number) {
  let server = await startServer({ ...ADMIN, ...settings });
  const db = databaseOf(settings);
  try {
    const founders = await makeFounders(server);
    const working = db.selectFrom('episode_audio').select('state').where('state', '=', 'working');
    while (await working.executeTakeFirst()) await sleep(100);
    await server.stop();
    if (!settings.DATABASE_URL) {
      for (const pragma of BULK_PRAGMAS) await sql.raw(`pragma ${pragma}`).execute(db);
    }
    await addRows({ db, chance: createChance(1), founders, scale });

    // The search index is the product's own work.
    server = await startServer(settings);
    const unindexed = db.selectFrom('search_changes').select('id').limit(1);
    while (await unindexed.executeTakeFirst()) await sleep(500);
    // Autovacuum would have got to it long before a real site grew this large.
    if (settings.DATABASE_URL) await sql`vacuum analyze`.execute(db);
    return founders;
  } finally {
    await server.stop();
    await db.destroy();
  }
}
