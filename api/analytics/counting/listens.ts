import { visibleEpisodes } from '../../episodes/index.ts';
import type { Database } from '../../platform/database/index.ts';
import type { Tables } from '../../platform/database/schema.ts';
import { keyedHash } from '../../platform/secrets.ts';
import { PARTS } from '../schemas.ts';
import { describeAgent } from './agents.ts';
import { keyOfDay } from './keys.ts';
import { addUpTo, joinSpans, type Span } from './spans.ts';
import { Tally } from './tally.ts';
import type { Visitor } from './visitor.ts';
import { loadVolumeLimit } from './volume.ts';

type Listen = Tables['listens'];

/** What a visitor has had of an episode since the last batch. */
export interface Heard extends Visitor {
  day: number;
  episodeId: string;
  spans: Span[];
  secondsNeeded: number;
  /** A bit for each part that the site's player has played. */
  parts: number;
}

/** Says whether these spans are the ones that make it a download. */
function addSpans(listen: Listen, { spans, secondsNeeded }: Heard): boolean {
  if (listen.is_download || spans.length === 0) return false;
  const joined = joinSpans([...(JSON.parse(listen.spans) as Span[]), ...spans]);
  const isEnough = addUpTo(joined, secondsNeeded);
  listen.is_download = isEnough ? 1 : 0;
  listen.spans = JSON.stringify(isEnough ? [] : joined);
  return isEnough;
}

function addParts(listen: Listen, { parts }: Heard, tally: Tally) {
  if (parts && !listen.parts) tally.webPlays(listen);
  for (let part = 0; part < PARTS; part += 1) {
    if (parts & ~listen.parts & (1 << part)) tally.partHeard(listen, part);
  }
  listen.parts |= parts;
}

/** Leaves out what is not public, and puts hashes in place of each visitor. */
async function identify(db: Database, day: number, batch: Heard[]) {
  const episodes = await visibleEpisodes(db, null)
    .select(['episodes.id', 'episodes.program_id'])
    .where('episodes.id', 'in', [...new Set(batch.map(({ episodeId }) => episodeId))])
    .execute();
  const programOf = new Map(episodes.map(({ id, program_id }) => [id, program_id]));
  const key = await keyOfDay(db, day);

  return batch.flatMap((heard) => {
    const program_id = programOf.get(heard.episodeId);
    if (!program_id) return [];
    const listener = keyedHash(key, `${heard.network} ${heard.agent}`);
    const address = keyedHash(key, heard.network);
    return [{ heard, who: { day, listener, address, program_id, episode_id: heard.episodeId } }];
  });
}

async function saveListens(db: Database, listens: Listen[]) {
  if (listens.length === 0) return;
  await db
    .insertInto('listens')
    .values(listens)
    .onConflict((conflict) =>
      conflict.columns(['day', 'listener', 'episode_id']).doUpdateSet((eb) => ({
        spans: eb.ref('excluded.spans'),
        is_download: eb.ref('excluded.is_download'),
        parts: eb.ref('excluded.parts'),
      })),
    )
    .execute();
}

/** Adds a batch to what each listener has had that day, and counts only what is new. */
export async function recordListens(db: Database, day: number, batch: Heard[]) {
  const identified = await identify(db, day, batch);
  if (identified.length === 0) return;
  const addresses = identified.map(({ who }) => who.address);
  const admit = await loadVolumeLimit(db, day, addresses);
  const earlier = await db
    .selectFrom('listens')
    .selectAll()
    .where('day', '=', day)
    .where('listener', 'in', [...new Set(identified.map(({ who }) => who.listener))])
    .execute();
  const listens = new Map(earlier.map((row) => [row.listener + row.episode_id, row]));
  const audience = new Set(
    earlier.filter((row) => row.is_download).map((row) => row.listener + row.program_id),
  );

  const tally = new Tally();
  const changed = new Set<Listen>();
  for (const { heard, who } of identified) {
    const known = listens.get(who.listener + who.episode_id);
    if (!known && !admit(who.address, who.episode_id)) continue;
    const listen: Listen = known ?? { ...who, spans: '[]', is_download: 0, parts: 0 };
    listens.set(who.listener + who.episode_id, listen);
    changed.add(listen);

    addParts(listen, heard, tally);
    if (!addSpans(listen, heard)) continue;
    tally.downloads({ ...who, ...describeAgent(heard.agent) });
    if (!audience.has(who.listener + who.program_id)) tally.listeners(who);
    audience.add(who.listener + who.program_id);
  }
  await saveListens(db, [...changed]);
  await tally.save(db);
}
