import { z } from '@hono/zod-openapi';
import { requireUser } from '../accounts/index.ts';
import { reference } from '../platform/http/fields.ts';
import { route } from '../platform/http/route.ts';
import { sendCsv } from '../platform/http/send-csv.ts';
import { requireRadioPermission } from '../programs/index.ts';
import { listenAddresses, mountOf, STATION } from './addresses.ts';
import { listOnAir } from './broadcasts.ts';
import type { Switchboard } from './cluster/switchboard.ts';
import { describeControlRoom } from './control-room.ts';
import { issueKey, revokeKey } from './keys.ts';
import { controlRoomSchema, serverStatusSchema, streamKeySchema } from './schemas.ts';
import { fallbackProgramId } from './station-choice.ts';
import { allowHost, stopBroadcast } from './stopping.ts';
import { trackLog } from './track-log.ts';

/** Writes end with a review, so that they have taken effect by the time they are answered. */
export function controlRoutes(switchboard: Switchboard) {
  const { config } = switchboard.platform;
  const address = (openPort: number | undefined) => ({
    host: new URL(config.siteUrl).hostname,
    port: openPort ?? config.live.port,
  });
  const encoderSettings = (programId: string, openPort: number | undefined) => ({
    ...address(openPort),
    mount: mountOf(programId),
    username: 'source',
  });

  return [
    route({
      method: 'get',
      path: '/programs/{id}/live',
      summary: "A radio program's broadcast, encoder settings and recent refusals, for its team",
      access: 'member',
      response: controlRoomSchema,
      async handle({ platform, viewer, params }) {
        const openPort = await switchboard.encoderPort();
        return {
          ...(await describeControlRoom(platform, viewer, params.id)),
          encoder: encoderSettings(params.id, openPort),
          accepts_encoders: openPort !== undefined,
        };
      },
    }),
    route({
      method: 'post',
      path: '/programs/{id}/stream-key',
      summary: 'Make my stream key, which replaces my earlier one and is shown only now',
      access: 'verified',
      status: 201,
      response: streamKeySchema,
      async handle({ platform, viewer, params }) {
        await requireRadioPermission(platform.db, viewer, params.id, 'publish');
        const password = await issueKey(platform.db, { programId: params.id, userId: viewer.id });
        await switchboard.review();
        return { ...encoderSettings(params.id, await switchboard.encoderPort()), password };
      },
    }),
    route({
      method: 'delete',
      path: '/programs/{id}/stream-key',
      summary: 'Revoke my stream key, which also ends a broadcast that uses it',
      access: 'member',
      async handle({ platform, viewer, params }) {
        await requireRadioPermission(platform.db, viewer, params.id, 'publish');
        await revokeKey(platform.db, { programId: params.id, userId: viewer.id });
        await switchboard.review();
      },
    }),
    route({
      method: 'post',
      path: '/live/{id}/stop',
      summary: 'Stop a broadcast. Its host stays off the air until allowed again',
      access: 'member',
      async handle({ platform, viewer, params }) {
        await stopBroadcast(platform.db, viewer, params.id);
        await switchboard.review();
      },
    }),
    route({
      method: 'post',
      path: '/programs/{id}/live/allow',
      summary: 'Let a stopped host broadcast again',
      access: 'member',
      body: z.object({ user_id: reference }),
      async handle({ platform, viewer, params, body }) {
        const host = await requireUser(platform.db, body.user_id);
        await allowHost(platform, viewer, params.id, host.id);
      },
    }),
    route({
      method: 'get',
      path: '/live/{id}/tracks.csv',
      summary: "A broadcast's track log, for its program's team",
      access: 'member',
      produces: 'text/csv',
      async handle({ platform, viewer, params }) {
        const { filename, columns, rows } = await trackLog(platform.db, viewer, params.id);
        return sendCsv(filename, columns, rows);
      },
    }),
    route({
      method: 'get',
      path: '/live/server-status',
      summary: 'The state of live broadcasting on this site',
      access: 'anyone',
      response: serverStatusSchema,
      async handle({ platform }) {
        const sources = await listOnAir(platform, null);
        const openPort = await switchboard.encoderPort();
        return {
          ...address(openPort),
          online: openPort !== undefined,
          sources: sources.length,
          listeners: sources.reduce((sum, { listeners }) => sum + listeners, 0),
          relay_url: config.live.relayUrl ?? null,
          station_url: listenAddresses(config, STATION).listen_url,
          fallback_program_id: await fallbackProgramId(platform.db),
        };
      },
    }),
  ];
}
