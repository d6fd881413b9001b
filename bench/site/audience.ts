import { sql } from 'kysely';
import { dayOf, PARTS } from '../../api/analytics/index.ts';
import type { Episodes, Making } from './catalogue.ts';

const CLIENTS = [
  { app: 'Apple Podcasts', device: 'Phone' },
  { app: 'Spotify', device: 'Phone' },
  { app: 'Web browser', device: 'Computer' },
  { app: 'AntennaPod', device: 'Phone' },
  { app: 'Pocket Casts', device: 'Tablet' },
  { app: 'Sonos', device: 'Speaker or TV' },
];

const IN_BROWSER = "app = 'Web browser'";
const parts = Array.from({ length: PARTS }, (_, part) => `select ${part} as part`).join(
  ' union all ',
);

/** The product's own tally would take ten times as long over so many rows. */
const ROLL_UPS = [
  `insert into episode_days (episode_id, day, downloads, web_plays)
    select episode_id, day, sum(downloads), sum(case when ${IN_BROWSER} then downloads else 0 end)
    from app_days group by episode_id, day`,
  `insert into episode_totals (episode_id, downloads)
    select episode_id, sum(downloads) from episode_days group by episode_id`,
  `insert into program_days (program_id, day, downloads, listeners)
    select program_id, day, sum(downloads), 1 + sum(downloads) * 2 / 3
    from app_days group by program_id, day`,
  `insert into part_days (episode_id, day, part, web_plays)
    select episode_id, day, part, web_plays from episode_days cross join (${parts}) as parts
    where web_plays > 0 and part < ${PARTS} / (1 + day % 12)`,
  `insert into program_totals (program_id, downloads)
    select program_id, sum(downloads) from program_days group by program_id`,
  `insert into program_app_days (program_id, day, app, device, downloads)
    select program_id, day, app, device, sum(downloads) from app_days
    group by program_id, day, app, device`,
  `insert into program_play_days (program_id, day, web_plays)
    select program_id, day, sum(downloads) from program_app_days where ${IN_BROWSER}
    group by program_id, day`,
  `insert into program_part_days (program_id, day, part, web_plays)
    select program_id, day, part, sum(web_plays) from part_days join episodes on id = episode_id
    group by program_id, day, part`,
];

/** The flagship has a fifth of the downloads. Most come soon after an episode's release. */
export async function addDownloads({ db, chance, founders, scale }: Making, episodes: Episodes) {
  const today = dayOf(Date.now());
  const total = 1_000_000 * scale;
  const flagshipCount = episodes.filter((each) => each.program_id === founders.flagshipId).length;
  const counts = new Uint32Array(episodes.length);
  for (let count = 0; count < total; count += 1) {
    const others = episodes.length - flagshipCount;
    counts[count % 5 ? flagshipCount + chance.below(others) : chance.below(flagshipCount)] += 1;
  }

  let rows = [];
  // In the order of the indexes, which makes writing several times faster.
  const counted = episodes
    .map((episode, index) => ({ ...episode, downloads: counts[index] }))
    .sort((one, other) => one.created_at - other.created_at);
  for (const [index, { id: episode_id, program_id, created_at, downloads }] of counted.entries()) {
    const released = dayOf(created_at);
    const groups = Map.groupBy(Array(downloads).keys(), () => {
      const day = released + chance.skewed(today - released + 1);
      return day * CLIENTS.length + chance.skewed(CLIENTS.length);
    });
    for (const [key, { length }] of groups) {
      const { app, device } = CLIENTS[key % CLIENTS.length];
      const day = Math.floor(key / CLIENTS.length);
      rows.push(`('${program_id}', ${day}, '${episode_id}', '${app}', '${device}', ${length})`);
    }
    if (rows.length > 2000 || index === episodes.length - 1) {
      await sql.raw(`insert into app_days values ${rows.join()}`).execute(db);
      rows = [];
    }
  }
  for (const statement of ROLL_UPS) await sql.raw(statement).execute(db);
}
