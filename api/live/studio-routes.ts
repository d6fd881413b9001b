import { setTimeout as sleep } from 'node:timers/promises';
import { z } from '@hono/zod-openapi';
import { readBytes } from '../platform/http/body.ts';
import { clearable, integer, line } from '../platform/http/fields.ts';
import { Problem } from '../platform/http/problem.ts';
import { route } from '../platform/http/route.ts';
import { MB } from '../platform/units.ts';
import { requireRadioPermission } from '../programs/index.ts';
import { admit } from './admission.ts';
import type { Switchboard } from './cluster/switchboard.ts';

const optionalTitle = z.object({ title: clearable(line(255)).optional() });

export function studioRoutes(switchboard: Switchboard) {
  return [
    route({
      method: 'post',
      path: '/programs/{id}/studio',
      summary: 'Open a session for broadcasting from a browser',
      access: 'verified',
      body: optionalTitle,
      status: 201,
      response: z.object({ id: z.string() }),
      async handle({ platform, viewer, params, body }) {
        await requireRadioPermission(platform.db, viewer, params.id, 'publish');
        return switchboard.ask('openStudio', viewer.id, params.id, body.title ?? undefined);
      },
    }),
    route({
      method: 'post',
      path: '/studio/{id}/audio',
      rateLimit: false,
      summary:
        "Send a session's next audio as the raw body, at most 1 MB. Sending it again is safe",
      access: 'verified',
      query: z.object({
        offset: integer(0, Number.MAX_SAFE_INTEGER).describe('Bytes before these.'),
      }),
      response: z.object({ listeners: z.int() }),
      async handle({ viewer, params, query, http }) {
        const audio = await readBytes(http.req.raw, MB, 'audio');
        const { listeners, waitMs } = await switchboard.ask(
          'receiveAudio',
          viewer.id,
          params.id,
          query.offset,
          audio,
        );
        await sleep(waitMs);
        return { listeners };
      },
    }),
    route({
      method: 'delete',
      path: '/studio/{id}',
      summary: "End a session's broadcast",
      access: 'member',
      handle: ({ viewer, params }) => switchboard.ask('closeStudio', viewer.id, params.id),
    }),
    route({
      method: 'post',
      path: '/programs/{id}/now-playing',
      summary: 'Say what is playing. A blank title clears it',
      access: 'verified',
      body: optionalTitle,
      async handle({ platform, viewer, params, body }) {
        await requireRadioPermission(platform.db, viewer, params.id, 'publish');
        await admit(platform.db, { programId: params.id, userId: viewer.id });
        const isOnAir = await switchboard.ask('setNowPlaying', params.id, body.title ?? '');
        if (!isOnAir) throw new Problem(409, 'This program is not on air.');
      },
    }),
  ];
}
