import { glob } from 'astro/loaders';
import { z } from 'astro/zod';
import { defineCollection } from 'astro:content';

const page = z.object({ title: z.string(), description: z.string() });

const guides = defineCollection({
  loader: glob({ pattern: '*.md', base: './src/content/guides' }),
  schema: page.extend({
    /** An admin can replace the texts of the `site` group. */
    group: z.enum(['listeners', 'creators', 'site']),
    order: z.number(),
  }),
});

const help = defineCollection({
  loader: glob({ pattern: '*.md', base: './src/content/help' }),
  schema: page,
});

export const collections = { guides, help };
