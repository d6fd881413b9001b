import { sql } from 'kysely';
import { visibleEpisodes } from '../episodes/index.ts';
import type { Database } from '../platform/database/index.ts';
import { notFound } from '../platform/http/problem.ts';
import type { Platform } from '../platform/index.ts';
import { isoTime } from '../platform/units.ts';
import { publicPosts } from '../posts/index.ts';
import { isPublic } from '../programs/index.ts';
import type { XmlDocument } from './document-cache.ts';
import { xmlDocument } from './xml.ts';

const NAMESPACE = { '@xmlns': 'http://www.sitemaps.org/schemas/sitemap/0.9' };
/** The files of src/content/guides. */
const GUIDES = [
  'about',
  'agreement',
  'how_to_stream',
  'listen_offline',
  'move_a_show',
  'start_a_podcast',
  'the_player',
];
const LISTS = [
  '/',
  '/live',
  '/help',
  '/guides',
  ...GUIDES.map((id) => `/guides/${id}`),
  '/browse/episodes',
  '/browse/programs',
  '/browse/users',
  '/posts',
];

/** The protocol allows 50,000; fewer keep each request short. */
const PAGES_PER_PART = 5000;

const pageOf = (
  table: 'programs' | 'episodes' | 'posts',
  name = sql<string>`${sql.ref(`${table}.id`)}`,
) =>
  [
    sql.lit(table).as('folder'),
    name.as('name'),
    sql.ref<number>(`${table}.updated_at`).as('updated_at'),
  ] as const;

function publicPages(db: Database) {
  const programs = db.selectFrom('programs').where(isPublic);
  const hidden = db
    .selectFrom('programs')
    .select('programs.id')
    .where((eb) => eb.not(isPublic));
  const transcribed = db
    .selectFrom('episode_files')
    .select('episode_id')
    .where('kind', '=', 'transcript')
    .where('size_bytes', 'is not', null);
  return {
    // With no join, the episodes before a part are passed over within one index.
    episodes: db
      .selectFrom('episodes')
      .select(pageOf('episodes'))
      .where('status', '=', 'published')
      .where('program_id', 'not in', hidden),
    others: programs
      .select(pageOf('programs'))
      .unionAll(
        visibleEpisodes(db, null)
          .select(pageOf('episodes', sql`episodes.id || '/transcript'`))
          .where('episodes.id', 'in', transcribed),
      )
      .unionAll(publicPosts(db).select(pageOf('posts'))),
  };
}

async function countPages(db: Database) {
  const { episodes } = await db
    .selectFrom('published_counts')
    .innerJoin('programs', 'programs.id', 'published_counts.program_id')
    .select(({ fn }) => fn.sum<number | null>('episodes').as('episodes'))
    .where(isPublic)
    .executeTakeFirstOrThrow();
  const { others } = await db
    .selectFrom(publicPages(db).others.as('pages'))
    .select(({ fn }) => fn.countAll<number>().as('others'))
    .executeTakeFirstOrThrow();
  return (episodes ?? 0) + others;
}

/** One list of addresses while they fit, and after that an index of numbered parts. */
export async function buildSitemap(
  { db, config }: Platform,
  part?: number,
  partSize = PAGES_PER_PART,
): Promise<XmlDocument> {
  const parts = part ? 0 : Math.ceil((await countPages(db)) / partSize);
  if (parts > 1) {
    const sitemap = Array.from({ length: parts }, (_, index) => ({
      loc: `${config.siteUrl}/sitemap.xml?part=${index + 1}`,
    }));
    return { body: Buffer.from(xmlDocument({ sitemapindex: { ...NAMESPACE, sitemap } })) };
  }

  const offset = ((part ?? 1) - 1) * partSize;
  const { episodes, others } = publicPages(db);
  const pages = await others
    .unionAll(episodes)
    .orderBy('name')
    .limit(partSize)
    .offset(offset)
    .execute();
  if (offset > 0 && pages.length === 0) throw notFound('part of the sitemap');

  const url = [
    ...(offset === 0 ? LISTS : []).map((path) => ({ loc: config.siteUrl + path })),
    ...pages.map(({ folder, name, updated_at }) => ({
      loc: `${config.siteUrl}/${folder}/${name}`,
      lastmod: isoTime(updated_at),
    })),
  ];
  return { body: Buffer.from(xmlDocument({ urlset: { ...NAMESPACE, url } })) };
}
