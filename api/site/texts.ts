import { z } from '@hono/zod-openapi';
import type { Database } from '../platform/database/index.ts';
import { notFound } from '../platform/http/problem.ts';
import { renderPageMarkdown } from '../platform/markdown.ts';
import { isoTime } from '../platform/units.ts';

const NAMES = ['about', 'agreement'];

export const siteTextSchema = z
  .object({
    text: z
      .object({ markdown: z.string(), html: z.string(), updated_at: z.iso.datetime() })
      .nullable()
      .describe('Null while the site shows the default.'),
  })
  .openapi('SiteText');

export type SiteText = z.output<typeof siteTextSchema>;

export async function getSiteText(db: Database, name: string): Promise<SiteText> {
  if (!NAMES.includes(name)) throw notFound('text');
  const texts = db.selectFrom('site_texts').selectAll();
  const row = await texts.where('name', '=', name).executeTakeFirst();
  if (!row) return { text: null };
  const { markdown, updated_at } = row;
  return {
    text: { markdown, html: renderPageMarkdown(markdown), updated_at: isoTime(updated_at) },
  };
}
