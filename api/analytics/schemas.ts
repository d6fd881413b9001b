import { z } from '@hono/zod-openapi';
import { tableQuery } from '../platform/http/table.ts';

/** The site's player reports on an episode in this many equal parts. */
export const PARTS = 20;

const period = z.enum(['7d', '30d', '90d', '365d', 'all']);

export const periodQuery = z.object({
  period: period.default('30d').describe('Days in UTC, up to and with today.'),
});

export const scopeQuery = periodQuery.extend({
  program_id: z.string().max(100).optional().describe("Without it, all the caller's programs."),
});

export const episodesQuery = tableQuery([
  'period_downloads',
  'downloads',
  'first_7_days',
  'first_30_days',
  'published_at',
  'title',
]).extend(scopeQuery.shape);

export const progressSchema = z.object({
  parts: z
    .array(z.int().min(0).lt(PARTS))
    .min(1)
    .max(PARTS)
    .describe('The twentieths of the episode that were played, from 0.'),
});

const headline = z
  .object({
    total: z.number(),
    previous: z.number().nullable().describe('In as many days before. Null for all time.'),
    series: z.array(z.number()).describe('One value for each of `dates`.'),
  })
  .openapi('Headline');

const shares = z.array(z.object({ name: z.string(), downloads: z.int() }));
const dated = { period, dates: z.array(z.iso.date()) };
const allTime = z.int().describe('Since counting began.');

const audience = {
  apps: shares,
  devices: shares,
  web_plays: z.int().describe("Listeners who played it in the site's own player."),
  parts_heard: z.array(z.int()).describe('How many of them heard each twentieth.'),
};

const headlines = z.object({
  downloads: headline,
  listeners: headline.describe('Counted anew each day and for each program.'),
  new_followers: headline,
  live_hours: headline.describe('Hours of live listening, summed over the listeners.'),
  live_peak: headline.describe('The most listeners that one broadcast had at once.'),
});

export const summarySchema = z
  .object({ ...dated, downloads: allTime, headlines })
  .openapi('AnalyticsSummary');

export const programReportSchema = z
  .object({
    ...summarySchema.shape,
    ...audience,
    outside_episodes: z.int().describe('Their audio is hosted elsewhere, so it is not counted.'),
    broadcasts: z
      .array(
        z.object({
          id: z.string(),
          title: z.string(),
          started_at: z.iso.datetime(),
          peak_listeners: z.int(),
          listener_hours: z.number(),
        }),
      )
      .describe('The latest ten of the period.'),
  })
  .openapi('ProgramAnalytics');

const firstDays = z.int().describe('From the day of publication, in UTC.');

export const episodeNumbersSchema = z
  .object({
    id: z.string(),
    title: z.string(),
    program_id: z.string(),
    program_title: z.string(),
    published_at: z.iso.datetime().nullable(),
    is_outside: z.boolean().describe('Its audio is hosted elsewhere, so it is not counted.'),
    downloads: allTime,
    period_downloads: z.int(),
    first_7_days: firstDays,
    first_30_days: firstDays,
  })
  .openapi('EpisodeNumbers');

export const episodeReportSchema = z
  .object({
    ...episodeNumbersSchema.shape,
    ...dated,
    ...audience,
    headlines: z.object({ downloads: headline, web_plays: headline }),
  })
  .openapi('EpisodeAnalytics');

export type Period = z.infer<typeof period>;
export type Headline = z.infer<typeof headline>;
export type EpisodesQuery = z.output<typeof episodesQuery>;
export type AnalyticsSummary = z.infer<typeof summarySchema>;
export type ProgramAnalytics = z.infer<typeof programReportSchema>;
export type EpisodeNumbers = z.infer<typeof episodeNumbersSchema>;
export type EpisodeAnalytics = z.infer<typeof episodeReportSchema>;
