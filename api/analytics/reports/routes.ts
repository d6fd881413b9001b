import { route } from '../../platform/http/route.ts';
import { tableOf } from '../../platform/http/table.ts';
import {
  episodeNumbersSchema,
  episodeReportSchema,
  episodesQuery,
  periodQuery,
  programReportSchema,
  scopeQuery,
  summarySchema,
} from '../schemas.ts';
import { sendDays, sendEpisodes } from './csv.ts';
import { allEpisodes, reportOnEpisode, tableOfEpisodes } from './episodes.ts';
import { reportOnProgram } from './program.ts';
import { requirePrograms } from './scope.ts';
import { summarize } from './summary.ts';

export const reportRoutes = [
  route({
    method: 'get',
    path: '/analytics/summary',
    summary: "Headline numbers of the caller's programs, by day",
    access: 'member',
    query: periodQuery,
    response: summarySchema,
    async handle({ platform: { db }, viewer, query }) {
      const { programs } = await requirePrograms(db, viewer);
      return summarize(db, programs, query.period);
    },
  }),
  route({
    method: 'get',
    path: '/analytics/program/{id}/listeners',
    summary: "A program's downloads, apps, devices and live audience",
    access: 'member',
    query: periodQuery,
    response: programReportSchema,
    handle: ({ platform, viewer, params, query }) =>
      reportOnProgram(platform.db, viewer, params.id, query.period),
  }),
  route({
    method: 'get',
    path: '/analytics/episode/{id}/listeners',
    summary: "An episode's downloads, apps and devices, and how far web listeners got",
    access: 'member',
    query: periodQuery,
    response: episodeReportSchema,
    handle: ({ platform, viewer, params, query }) =>
      reportOnEpisode(platform.db, viewer, params.id, query.period),
  }),
  route({
    method: 'get',
    path: '/analytics/episodes',
    summary: 'Published episodes with their downloads',
    access: 'member',
    query: episodesQuery,
    response: tableOf(episodeNumbersSchema),
    async handle({ platform: { db }, viewer, query }) {
      const { programs } = await requirePrograms(db, viewer, query.program_id);
      return tableOfEpisodes(db, programs, query);
    },
  }),
  route({
    method: 'get',
    path: '/analytics/episodes.csv',
    summary: 'All published episodes with their downloads, as CSV',
    access: 'member',
    query: scopeQuery,
    produces: 'text/csv',
    async handle({ platform: { db }, viewer, query }) {
      const { programs } = await requirePrograms(db, viewer, query.program_id);
      return sendEpisodes(await allEpisodes(db, programs, query.period), query.period);
    },
  }),
  route({
    method: 'get',
    path: '/analytics/days.csv',
    summary: 'The headline numbers of each day, as CSV',
    access: 'member',
    query: scopeQuery,
    produces: 'text/csv',
    async handle({ platform: { db }, viewer, query }) {
      const { programs } = await requirePrograms(db, viewer, query.program_id);
      return sendDays(await summarize(db, programs, query.period));
    },
  }),
  route({
    method: 'get',
    path: '/analytics/episode/{id}/days.csv',
    summary: "An episode's downloads on each day, as CSV",
    access: 'member',
    query: periodQuery,
    produces: 'text/csv',
    handle: async ({ platform, viewer, params, query }) =>
      sendDays(await reportOnEpisode(platform.db, viewer, params.id, query.period)),
  }),
];
