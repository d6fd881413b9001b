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

const publicPages = (db: Database) =>
  db.selectFrom(
    db
      .selectFrom('programs')
      .select([sql.lit<string>('programs').as('kind'), 'programs.id', 'programs.updated_at'])
      .where(isPublic)
      .unionAll(
        visibleEpisodes(db, null).select([
          sql.lit<string>('episodes').as('kind'),
          'episodes.id',
          'episodes.updated_at',
        ]),
      )
      .unionAll(
        visibleEpisodes(db, null)
          .select([sql.lit<string>('transcripts').as('kind'), 'episodes.id', 'episodes.updated_at'])
          .where(
            'episodes.id',
            'in',
            db
              .selectFrom('episode_files')
              .select('episode_id')
              .where('kind', '=', 'transcript')
              .where('size_bytes', 'is not', null),
          ),
      )
      .unionAll(
        publicPosts(db).select([
          sql.lit<string>('posts').as('kind'),
          'posts.id',
          'posts.updated_at',
        ]),
      )
      .as('pages'),
  );

/** One list of addresses while they fit, and after that an index of numbered parts. */
export async function buildSitemap(
  { db, config }: Platform,
  part?: number,
  partSize = PAGES_PER_PART,
): Promise<XmlDocument> {
  const { count } = await publicPages(db)
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .executeTakeFirstOrThrow();
  const parts = Math.max(1, Math.ceil(count / partSize));
  if (part && part > parts) throw notFound('part of the sitemap');

  if (!part && parts > 1) {
    const sitemap = Array.from({ length: parts }, (_, index) => ({
      loc: `${config.siteUrl}/sitemap.xml?part=${index + 1}`,
    }));
    return { body: Buffer.from(xmlDocument({ sitemapindex: { ...NAMESPACE, sitemap } })) };
  }

  const offset = ((part ?? 1) - 1) * partSize;
  const pages = await publicPages(db)
    .selectAll()
    .orderBy('id')
    .orderBy('kind')
    .limit(partSize)
    .offset(offset)
    .execute();
  const url = [
    ...(offset === 0 ? LISTS : []).map((path) => ({ loc: config.siteUrl + path })),
    ...pages.map(({ kind, id, updated_at }) => ({
      loc:
        config.siteUrl + (kind === 'transcripts' ? `/episodes/${id}/transcript` : `/${kind}/${id}`),
      lastmod: isoTime(updated_at),
    })),
  ];
  return { body: Buffer.from(xmlDocument({ urlset: { ...NAMESPACE, url } })) };
}
