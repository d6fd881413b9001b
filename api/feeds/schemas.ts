import { z } from '@hono/zod-openapi';
import { clearable, flag, line, webAddress } from '../platform/http/fields.ts';

const optional = <Schema extends z.ZodType>(schema: Schema) => clearable(schema).default(null);

const listOf = <Entry extends z.ZodType>(entry: Entry, most: number, noun: string) =>
  z.array(entry).max(most, `A feed may have at most ${most} ${noun}`);

export const categorySchema = z
  .object({ name: line(255), subcategory: optional(line(255)) })
  .openapi('Category');

// The lists take as much as is read from an outside feed, so that what moved in can be saved again.
const fields = z.object({
  categories: listOf(categorySchema, 21, 'categories')
    .min(1)
    .describe("Up to three of `/categories`. The first is the program's genre."),
  author: clearable(line(255)).describe("Null shows the owner's name."),
  website: clearable(webAddress).describe("Null links to the program's page."),
  copyright: clearable(line(255)),
  show_type: z.enum(['episodic', 'serial']),
  owner_email: clearable(line(254).check(z.email())).describe(
    "Null stands for the owner's account address.",
  ),
  publishes_email: flag,
  locked: flag.describe('Asks other hosts to refuse an import.'),
  blocked: flag.describe('Asks directories not to list the show.'),
  complete: flag.describe('No more episodes will come.'),
  txt: listOf(z.object({ purpose: optional(line(255)), text: line(4000) }), 20, 'text records'),
  funding: listOf(z.object({ url: webAddress, label: line(255) }), 20, 'funding links'),
  persons: listOf(
    z.object({
      name: line(255),
      role: optional(line(255).toLowerCase()),
      group: optional(line(255).toLowerCase()),
      url: optional(webAddress),
      image_url: optional(webAddress),
    }),
    50,
    'people',
  ),
});

export const settingsChangesSchema = fields.partial();

export const settingsSchema = fields
  .extend({ account_email: z.string().nullable().describe("The address of the owner's account.") })
  .openapi('FeedSettings');

export type SettingsChanges = z.output<typeof settingsChangesSchema>;
export type FeedSettings = z.output<typeof settingsSchema>;
