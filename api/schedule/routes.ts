import { z } from '@hono/zod-openapi';
import { route } from '../platform/http/route.ts';
import { buildCalendar } from './calendar.ts';
import { getSchedule, setSchedule } from './schedules.ts';
import { scheduleChangesSchema, scheduleSchema, showSchema, upcomingQuery } from './schemas.ts';
import { upcomingShows } from './shows.ts';

export const routes = [
  route({
    method: 'get',
    path: '/schedule',
    summary: 'Shows under way and to come, soonest first: all, or those of `program_id`',
    access: 'anyone',
    query: upcomingQuery,
    response: z.object({ data: z.array(showSchema) }),
    handle: async ({ platform, query: { program_id, from = Date.now(), limit } }) => ({
      data: await upcomingShows(platform, { programId: program_id, fromMs: from, limit }),
    }),
  }),
  route({
    method: 'get',
    path: '/programs/{id}/schedule',
    summary: "A radio program's weekly schedule",
    access: 'anyone',
    response: scheduleSchema,
    handle: ({ platform, viewer, params }) => getSchedule(platform, viewer, params.id),
  }),
  route({
    method: 'post',
    path: '/programs/{id}/schedule',
    summary: "Replace a radio program's weekly schedule",
    access: 'verified',
    body: scheduleChangesSchema,
    response: scheduleSchema,
    handle: ({ platform, viewer, params, body }) => setSchedule(platform, viewer, params.id, body),
  }),
  route({
    method: 'get',
    path: '/programs/{id}/schedule.ics',
    atRoot: true,
    summary: "A radio program's shows, as an iCalendar feed",
    access: 'anyone',
    produces: 'text/calendar',
    handle: async ({ platform, params }) =>
      new Response(await buildCalendar(platform, params.id), {
        headers: {
          'content-type': 'text/calendar; charset=utf-8',
          'cache-control': 'public, no-cache',
          'access-control-allow-origin': '*',
        },
      }),
  }),
];
