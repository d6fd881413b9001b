import { z } from '@hono/zod-openapi';
import { escapeUTF8 } from 'entities';
import { getEpisode } from '../episodes/index.ts';
import { integer, line } from '../platform/http/fields.ts';
import { notFound, Problem } from '../platform/http/problem.ts';
import type { Platform } from '../platform/index.ts';
import { getProgram } from '../programs/index.ts';
import { loadSite } from '../site/index.ts';

const SIZE = { width: 640, height: 160 };
const PAGE_PATH = /^(?:\/embed)?\/(episodes|programs)\/(\w+)\/?$/;
const KEPT_OPTIONS = ['t', 'theme'];

export const oembedQuery = z.object({
  url: line(2000).describe('An episode or program page. Its `t` and `theme` reach the player.'),
  maxwidth: integer(1, Number.MAX_SAFE_INTEGER).optional(),
  maxheight: integer(1, Number.MAX_SAFE_INTEGER).optional(),
  format: z.string().default('json').describe('Any but `json` answers 501.'),
});

export const oembedSchema = z
  .object({
    version: z.literal('1.0'),
    type: z.literal('rich'),
    title: z.string(),
    author_name: z.string().optional(),
    author_url: z.url().optional(),
    provider_name: z.string(),
    provider_url: z.url(),
    thumbnail_url: z.url().optional(),
    thumbnail_width: z.int().optional(),
    thumbnail_height: z.int().optional(),
    html: z.string(),
    width: z.int(),
    height: z.int(),
    player_path: z.string().describe("The frame's address, relative to the site."),
  })
  .openapi('Embed');

export type Embed = z.infer<typeof oembedSchema>;

/** Looks as a guest, since that is who sees an embed. */
async function findSubject(platform: Platform, kind: string, id: string) {
  if (kind === 'programs') {
    const { title, cover } = await getProgram(platform, null, id);
    return { title, cover, author: {} };
  }
  const { title, cover, program } = await getEpisode(platform, null, id);
  const author_url = `${platform.config.siteUrl}/programs/${program.id}`;
  return { title, cover, author: { author_name: program.title, author_url } };
}

export async function describeEmbed(
  platform: Platform,
  { url, format, maxwidth = Infinity, maxheight = Infinity }: z.output<typeof oembedQuery>,
): Promise<Embed> {
  if (format !== 'json') throw new Problem(501, 'Only the json format is offered.');
  const { siteUrl } = platform.config;
  // The host is not compared: a site may be reached under several, and the id alone is its own.
  const page = URL.parse(url, siteUrl);
  const [, kind, id] = PAGE_PATH.exec(page?.pathname ?? '') ?? [];
  if (!page || !kind || !id) throw notFound('episode or program');

  const { title, cover, author } = await findSubject(platform, kind, id);
  const options = new URLSearchParams(
    [...page.searchParams].filter(([name, value]) => value && KEPT_OPTIONS.includes(name)),
  );
  const path = `/embed/${kind}/${id}${options.size > 0 ? `?${options.toString()}` : ''}`;
  const [width, height] = [Math.min(SIZE.width, maxwidth), Math.min(SIZE.height, maxheight)];
  const thumbnail = cover.sizes.findLast((size) => size.width <= Math.min(maxwidth, maxheight));

  return {
    version: '1.0',
    type: 'rich',
    title,
    ...author,
    provider_name: (await loadSite(platform.db)).name,
    provider_url: siteUrl,
    thumbnail_url: thumbnail && siteUrl + thumbnail.path,
    thumbnail_width: thumbnail?.width,
    thumbnail_height: thumbnail?.width,
    html:
      `<iframe src="${escapeUTF8(siteUrl + path)}" title="${escapeUTF8(title)}" ` +
      `width="${width}" height="${height}" style="max-width:100%;border:0" loading="lazy"></iframe>`,
    width,
    height,
    player_path: path,
  };
}
