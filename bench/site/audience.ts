import { dayOf, PARTS, Tally } from '../../api/analytics/index.ts';
import type { Episodes, Making } from './catalogue.ts';

const CLIENTS = [
  { app: 'Apple Podcasts', device: 'Phone' },
  { app: 'Spotify', device: 'Phone' },
  { app: 'Web browser', device: 'Computer' },
  { app: 'AntennaPod', device: 'Phone' },
  { app: 'Pocket Casts', device: 'Tablet' },
  { app: 'Sonos', device: 'Speaker or TV' },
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

  let tally = new Tally();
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
      const of = { program_id, episode_id, day: Math.floor(key / CLIENTS.length) };
      const client = CLIENTS[key % CLIENTS.length];
      tally.downloads({ ...of, ...client }, length);
      tally.listeners(of, Math.ceil(length * 0.7));
      if (client.app !== 'Web browser') continue;
      tally.webPlays(of, length);
      for (let part = chance.skewed(PARTS); part >= 0; part -= 1) tally.partHeard(of, part, length);
    }
    if (index % 200 === 199 || index === episodes.length - 1) {
      await db.transaction().execute((trx) => tally.save(trx));
      tally = new Tally();
    }
  }
}
