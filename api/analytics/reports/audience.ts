import type { Database } from '../../platform/database/index.ts';
import type { Days } from '../days.ts';
import { PARTS } from '../schemas.ts';
import { sum } from './periods.ts';

type Subject = { program_id: string } | { episode_id: string };

const OF_EPISODES = { apps: 'app_days', plays: 'episode_days', parts: 'part_days' } as const;
const OF_PROGRAMS = {
  apps: 'program_app_days',
  plays: 'program_play_days',
  parts: 'program_part_days',
} as const;

function sharesBy<Row extends { downloads: number }>(rows: Row[], nameOf: (row: Row) => string) {
  return [...Map.groupBy(rows, nameOf)]
    .map(([name, group]) => ({ name, downloads: sum(group.map(({ downloads }) => downloads)) }))
    .sort((a, b) => b.downloads - a.downloads || a.name.localeCompare(b.name));
}

/** What people listened with, and how far they got in the site's player. */
export async function describeAudience(db: Database, subject: Subject, { first }: Days) {
  const tables = 'episode_id' in subject ? OF_EPISODES : OF_PROGRAMS;
  const clients = await db
    .selectFrom(tables.apps)
    .select(({ fn }) => ['app', 'device', fn.sum<number>('downloads').as('downloads')])
    .where((eb) => eb.and(subject))
    .where('day', '>=', first)
    .groupBy(['app', 'device'])
    .execute();
  const { plays } = await db
    .selectFrom(tables.plays)
    .select(({ fn }) => fn.sum<number | null>('web_plays').as('plays'))
    .where((eb) => eb.and(subject))
    .where('day', '>=', first)
    .executeTakeFirstOrThrow();
  const parts = await db
    .selectFrom(tables.parts)
    .select(({ fn }) => ['part', fn.sum<number>('web_plays').as('plays')])
    .where((eb) => eb.and(subject))
    .where('day', '>=', first)
    .groupBy('part')
    .execute();

  return {
    apps: sharesBy(clients, ({ app }) => app),
    devices: sharesBy(clients, ({ device }) => device),
    web_plays: plays ?? 0,
    parts_heard: Array.from(
      { length: PARTS },
      (_, index) => parts.find(({ part }) => part === index)?.plays ?? 0,
    ),
  };
}
