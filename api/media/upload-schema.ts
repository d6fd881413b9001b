import { z } from '@hono/zod-openapi';
import { ASSET_FORMATS } from './formats.ts';

export const uploadSchema = z
  .object({
    id: z.string(),
    filename: z.string(),
    size_bytes: z.int(),
    format: z.enum(ASSET_FORMATS),
    has_video: z.boolean().describe('Only its sound is ever published.'),
    header_bytes: z.int().describe('Tags, art and index before the first sound.'),
    duration_seconds: z.number(),
    tags: z.object({
      title: z.string().optional(),
      description: z.string().optional(),
      season: z.int().optional(),
      number: z.int().optional(),
      chapters: z
        .array(
          z.object({ start_seconds: z.number(), title: z.string(), url: z.string().optional() }),
        )
        .optional(),
    }),
    warning: z.string().nullable(),
  })
  .openapi('Upload');

export type Upload = z.infer<typeof uploadSchema>;
