// The past cannot be made through the API, so this alone writes to the database.
import { dayOf, PARTS, Tally } from '../../api/analytics/index.ts';
import type { Database } from '../../api/platform/database/index.ts';
import { seededRandom, type Random } from './random.ts';

const HISTORY_DAYS = 180;

const APPS = [
  { app: 'Apple Podcasts (sample)', device: 'Phone', share: 0.34 },
  { app: 'Spotify (sample)', device: 'Phone', share: 0.2 },
  { app: 'Web browser (sample)', device: 'Computer', share: 0.17 },
  { app: 'AntennaPod (sample)', device: 'Phone', share: 0.13 },
  { app: 'Pocket Casts (sample)', device: 'Tablet', share: 0.1 },
  { app: 'Sonos (sample)', device: 'Speaker or TV', share: 0.06 },
];

interface EpisodeDay {
  program_id: string;
  episode_id: string;
  day: number;
}

function addDay(tally: Tally, of: EpisodeDay, audience: number, random: Random) {
  for (const { share, ...client } of APPS) {
    const downloads = Math.round(audience * share * random.between(0.7, 1.3));
    if (downloads === 0) continue;
    tally.downloads({ ...of, ...client }, downloads);
    tally.listeners(of, Math.ceil(downloads * 0.7));
  }
  const plays = Math.ceil(audience * 0.2);
  const patience = random.between(0.1, 0.4);
  tally.webPlays(of, plays);
  for (let part = 0; part < PARTS; part += 1) {
    tally.partHeard(of, part, Math.round(plays / (1 + part) ** patience));
  }
}

/** Made-up listening, so that the charts have something to show. */
export async function seedAudience(db: Database) {
  const today = dayOf(Date.now());
  const tally = new Tally();

  const episodes = db.selectFrom('episodes').selectAll().where('status', '=', 'published');
  for (const { id, program_id, title, sort_at } of await episodes.execute()) {
    const random = seededRandom(title);
    const [released, appeal] = [dayOf(sort_at), random.between(40, 110)];
    for (let day = released; day <= today; day += 1) {
      const audience = random.between(3, 8) + appeal / (1 + day - released);
      addDay(tally, { program_id, episode_id: id, day }, audience, random);
    }
  }

  const radio = db.selectFrom('programs').select(['id', 'title']).where('kind', '=', 'radio');
  for (const { id, title } of await radio.execute()) {
    const random = seededRandom(title);
    for (let age = 1; age <= HISTORY_DAYS; age += 1) {
      const peak = Math.round(random.between(14, 34) * (1 - age / (2 * HISTORY_DAYS)));
      tally.live({ program_id: id, day: today - age }, peak * random.between(3000, 6000), peak);
    }
  }
  await db.transaction().execute((trx) => tally.save(trx));
}
