// More than a household or an office would take is taken to be a script that changes its name.
import type { Database } from '../../platform/database/index.ts';

const MAX_LISTENERS_OF_EPISODE = 50;
const MAX_LISTENS = 2000;

/** Gives the test of whether one of these addresses may begin another listen that day. */
export async function loadVolumeLimit(db: Database, day: number, addresses: string[]) {
  const rows = await db
    .selectFrom('listens')
    .select(({ fn }) => ['address', 'episode_id', fn.countAll<number>().as('listens')])
    .where('day', '=', day)
    .where('address', 'in', addresses)
    .groupBy(['address', 'episode_id'])
    .execute();

  const counts = new Map<string, number>();
  const countOf = (key: string) => counts.get(key) ?? 0;
  function add(address: string, episodeId: string, listens: number) {
    for (const key of [address, address + episodeId]) counts.set(key, countOf(key) + listens);
  }
  for (const row of rows) add(row.address, row.episode_id, row.listens);

  return function admit(address: string, episodeId: string): boolean {
    const isPlausible =
      countOf(address) < MAX_LISTENS && countOf(address + episodeId) < MAX_LISTENERS_OF_EPISODE;
    if (isPlausible) add(address, episodeId, 1);
    return isPlausible;
  };
}
