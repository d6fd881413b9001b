import { z } from '@hono/zod-openapi';
import { clearable, flag, reference } from '../platform/http/fields.ts';
import { route } from '../platform/http/route.ts';
import type { Switchboard } from './cluster/switchboard.ts';
import { stationProgramSchema } from './schemas.ts';
import { listStationPrograms, setFallbackProgram, setOnStation } from './station-choice.ts';

export const stationRoutes = (switchboard: Switchboard) => [
  route({
    method: 'post',
    path: '/admin/station',
    summary: 'Choose what the station plays when no scheduled program is on air',
    access: 'admin',
    body: z.object({ fallback_program_id: clearable(reference) }),
    async handle({ platform: { db }, viewer, body: { fallback_program_id: id } }) {
      await setFallbackProgram(db, viewer, id);
      await switchboard.review();
    },
  }),
  route({
    method: 'get',
    path: '/admin/station/programs',
    summary: 'Every radio program, and whether the station follows its schedule',
    access: 'admin',
    response: z.object({ data: z.array(stationProgramSchema) }),
    handle: async ({ platform }) => ({ data: await listStationPrograms(platform.db) }),
  }),
  route({
    method: 'post',
    path: '/admin/station/programs',
    summary: "Put a member's program on the station, or take it off",
    access: 'admin',
    body: z.object({ program_id: reference, on_station: flag }),
    async handle({ platform: { db }, viewer, body }) {
      await setOnStation(db, viewer, body.program_id, body.on_station);
      await switchboard.review();
    },
  }),
];
