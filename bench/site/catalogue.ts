import { randomUUID } from 'node:crypto';
import type { Database } from '../../api/platform/database/index.ts';
import { DAY_MS } from '../../api/platform/units.ts';
import { GENRES } from '../../api/programs/genres.ts';
import { HISTORY_DAYS, type Chance } from './chance.ts';
import type { Founders } from './founders.ts';
import { insertRows } from './rows.ts';

export interface Making {
  db: Database;
  chance: Chance;
  founders: Founders;
  /** 1 for the usual site. */
  scale: number;
}

export async function addMembers({ db, chance, scale }: Making) {
  const members = Array.from({ length: 10_000 * scale - 3 }, (_, index) => {
    const created_at = chance.timeSince();
    return {
      id: chance.idAt(created_at),
      handle: `sample${index}`,
      name: `${chance.title(1)} ${chance.title(1)}`,
      email: `sample${index}@example.org`,
      bio: index % 4 === 0 ? chance.title(20) : '',
      password_hash: '',
      role: 'user' as const,
      email_verified: index % 20 === 19 ? (0 as const) : (1 as const),
      suspended: index % 500 === 499 ? (1 as const) : (0 as const),
      created_at,
    };
  });
  await insertRows(db, 'users', members);
  return members.map(({ id }) => id);
}

/** The founders' programs come first, and lend the others their covers. */
export async function addPrograms({ db, chance, founders, scale }: Making, memberIds: string[]) {
  const real = await db.selectFrom('programs').selectAll().execute();
  const rows = Array.from({ length: 200 * scale - real.length }, (_, index) => {
    const created_at = chance.timeSince();
    return {
      ...chance.pick(real),
      id: chance.idAt(created_at),
      guid: randomUUID(),
      kind: index % 5 === 0 ? ('radio' as const) : ('hosted' as const),
      status: index % 50 === 49 ? ('pending' as const) : ('active' as const),
      title: chance.title(3),
      description: chance.title(50),
      genre: chance.pick(GENRES),
      created_at,
      updated_at: created_at,
    };
  });
  await insertRows(db, 'programs', rows);
  const owned = rows.map(({ id }, index) => ({ program_id: id, user_id: memberIds[index] }));
  await insertRows(
    db,
    'program_members',
    owned.map((row) => ({ ...row, role: 'owner' })),
  );
  return [
    ...founders.programIds.map((program_id) => ({ program_id, user_id: founders.host.id })),
    ...owned,
  ];
}

export type Programs = Awaited<ReturnType<typeof addPrograms>>;

/** Each plays the one real file. The real episode comes first, and the flagship's others next. */
export async function addEpisodes({ db, chance, scale }: Making, programs: Programs) {
  const real = await db.selectFrom('episodes').selectAll().executeTakeFirstOrThrow();
  const asset = await db
    .selectFrom('audio_assets')
    .selectAll()
    .where('id', '=', real.audio_id)
    .executeTakeFirstOrThrow();
  const processed = await db.selectFrom('episode_audio').selectAll().executeTakeFirstOrThrow();
  const [flagship, regular, ...others] = programs;

  const episodes = Array.from({ length: 10_000 * scale - 1 }, (_, index) => {
    const isFlagship = index < 300 * scale - 1;
    const isOther = index >= 300 * scale + 299;
    const { program_id, user_id } = isOther ? chance.pick(others) : isFlagship ? flagship : regular;
    const isDraft = isOther && index % 50 === 0;
    const created_at = chance.timeSince();
    const paragraphs = [chance.title(30), chance.title(60), chance.title(25)];
    return {
      id: chance.idAt(created_at),
      guid: randomUUID(),
      program_id,
      author_id: user_id,
      title: chance.title(3 + chance.below(5)),
      description: paragraphs.join('\n\n'),
      description_html: paragraphs.map((text) => `<p>${text}</p>`).join('\n'),
      summary: paragraphs[0],
      explicit: 0 as const,
      status: isDraft ? ('draft' as const) : ('published' as const),
      published_at: isDraft ? null : created_at,
      audio_id: chance.idAt(created_at),
      created_at,
      updated_at: created_at,
    };
  });
  await insertRows(db, 'episodes', episodes);
  await insertRows(
    db,
    'audio_assets',
    episodes.map(({ id, audio_id, created_at }) => ({
      ...asset,
      id: audio_id,
      episode_id: id,
      uploader_id: null,
      tail_of: asset.id,
      created_at,
    })),
  );
  await insertRows(
    db,
    'episode_audio',
    episodes.map(({ id, audio_id }) => ({
      ...processed,
      episode_id: id,
      source_id: audio_id,
      applied: processed.applied.replace(processed.source_id, audio_id),
      state: 'done',
    })),
  );
  // The real one is as old as the site, so that it has a history of likes and downloads.
  const oldest = { ...real, created_at: Date.now() - HISTORY_DAYS * DAY_MS };
  return [oldest, ...episodes]
    .filter(({ status }) => status === 'published')
    .map(({ id, program_id, created_at }) => ({ id, program_id, created_at }));
}

export type Episodes = Awaited<ReturnType<typeof addEpisodes>>;

export async function addPosts({ db, chance, founders, scale }: Making, programs: Programs) {
  const posts = Array.from({ length: 1000 * scale }, (_, index) => {
    const [created_at, body] = [chance.timeSince(), chance.title(150)];
    return {
      id: chance.idAt(created_at),
      author_id: index < 10 ? founders.admin.id : chance.pick(programs).user_id,
      title: chance.title(5),
      body,
      body_html: `<p>${body}</p>`,
      summary: body.slice(0, 200),
      created_at,
      updated_at: created_at,
    };
  });
  await insertRows(db, 'posts', posts);
}

export async function addBroadcasts({ db, chance, scale }: Making, programs: Programs) {
  const radio = await db.selectFrom('programs').select('id').where('kind', '=', 'radio').execute();
  const ownerOf = new Map(programs.map(({ program_id, user_id }) => [program_id, user_id]));
  const broadcasts = Array.from({ length: 2000 * scale }, () => {
    const [started_at, { id: program_id }] = [chance.timeSince(), chance.pick(radio)];
    return {
      id: chance.idAt(started_at),
      program_id,
      host_id: ownerOf.get(program_id),
      title: chance.title(4),
      source: 'encoder',
      codec: 'mp3',
      state: 'ended',
      end_reason: 'finished',
      peak_listeners: chance.below(200),
      started_at,
      seen_at: started_at + 60_000,
    } as const;
  });
  await insertRows(db, 'broadcasts', broadcasts);
  await insertRows(
    db,
    'schedules',
    radio.map(({ id }) => ({ program_id: id, time_zone: 'Europe/Berlin', updated_at: Date.now() })),
  );
  await insertRows(
    db,
    'schedule_slots',
    radio.map(({ id }) => ({
      program_id: id,
      start_minute: 60 * chance.below(7 * 24),
      duration_minutes: 60,
    })),
  );
}
