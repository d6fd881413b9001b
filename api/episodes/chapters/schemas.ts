import { z } from '@hono/zod-openapi';
import { clearable, line, webAddress } from '../../platform/http/fields.ts';

const MAX_CHAPTERS = 1000;
const MAX_START_SECONDS = 1000 * 3600;

const chapterSchema = z
  .object({ start_seconds: z.number(), title: z.string(), url: z.string().nullish() })
  .openapi('Chapter');

export const chapterListSchema = z.object({ data: z.array(chapterSchema) });

export const newChaptersSchema = z.object({
  chapters: z
    .array(
      z.object({
        start_seconds: z.number().min(0).max(MAX_START_SECONDS),
        title: line(255),
        url: clearable(webAddress).optional(),
      }),
    )
    .max(MAX_CHAPTERS, 'An episode can have at most 1,000 chapters')
    .describe('In any order. An empty list removes them.'),
});

export type Chapter = z.infer<typeof chapterSchema>;
