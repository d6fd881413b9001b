import { setTimeout as sleep } from 'node:timers/promises';
import { bodyOf, type Caller } from '../../tests/support/api-caller.ts';
import { createChance } from '../site/chance.ts';
import type { Site } from '../site/index.ts';
import { timed } from '../timing.ts';

export const VISITS_PER_SECOND = 20;
const RANGE_BYTES = 256 * 1024;

/** Of every 20 visits, 12 are guests' pages, 3 a member's, 3 audio, one a feed and one a like. */
export async function createBrowsing(site: Site, listener: Caller) {
  const chance = createChance(2);
  const episodes = await site.db
    .selectFrom('episodes')
    .select(['id', 'audio_id'])
    .where('program_id', 'in', site.programIds)
    .where('status', '=', 'published')
    .orderBy('sort_at', 'desc')
    .execute();
  const episode = () => episodes[chance.skewed(episodes.length)];
  const program = () => chance.pick(site.programIds);
  const asMember = { cookie: `auth-token=${site.listener.token}; XSRF-TOKEN=bench` };

  async function get(path: string, headers = {}) {
    const response = await fetch(site.origin + path, { headers });
    await response.arrayBuffer();
    if (!response.ok) throw new Error(`${path} answered ${response.status}.`);
  }
  const times = (count: number, visit: () => Promise<unknown>) => Array(count).fill(visit);
  const pages = [
    ...times(6, () => get(`/episodes/${episode().id}`)),
    ...times(2, () => get('/')),
    ...times(2, () => get(`/programs/${program()}`)),
    () => get('/browse/episodes'),
    () => get(`/search?q=${chance.words(1)}`),
    () => get('/timeline', asMember),
    ...times(2, () => get(`/episodes/${episode().id}`, asMember)),
  ];
  const others = [
    ...times(3, () => {
      const [{ id, audio_id }, start] = [episode(), chance.below(100) * RANGE_BYTES];
      const range = `bytes=${start}-${start + RANGE_BYTES - 1}`;
      return get(`/media/${id}/${audio_id}.mp3`, { range, 'user-agent': 'AntennaPod/3.7' });
    }),
    () => get(`/programs/${site.regularId}/feed.xml`),
    async () => {
      const call = chance.pick(['/api/like', '/api/unlike']);
      bodyOf(await listener.post(call, { episode_id: episode().id }));
    },
  ];

  /** Visits come on time, however long the earlier ones take. */
  return async function browse(seconds: number) {
    const [pageMs, errors, visits]: [number[], unknown[], Promise<unknown>[]] = [[], [], []];
    const startedAt = performance.now();
    for (let count = 0; count < seconds * VISITS_PER_SECOND; count += 1) {
      await sleep(Math.max(0, startedAt + (count * 1000) / VISITS_PER_SECOND - performance.now()));
      const visit = chance.pick([...pages, ...others]);
      visits.push(
        timed(visit).then(
          ({ ms }) => pages.includes(visit) && pageMs.push(ms),
          (error: unknown) => errors.push(error),
        ),
      );
    }
    await Promise.all(visits);
    return { pageMs, errors };
  };
}
