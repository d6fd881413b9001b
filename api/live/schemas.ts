import { z } from '@hono/zod-openapi';
import { coverSchema } from '../media/index.ts';
import { bylineSchema } from '../platform/http/byline.ts';

const listening = {
  listen_url: z.url(),
  listen_path: z.string().describe('The same stream on this site, which redirects to any relay.'),
};

export const broadcastSchema = z
  .object({
    id: z.string(),
    program_id: z.string(),
    program: z.object({ id: z.string(), title: z.string(), language: z.string() }),
    cover: coverSchema,
    host: bylineSchema.nullable(),
    title: z.string(),
    now_playing: z.string().nullable(),
    state: z
      .enum(['live', 'interrupted', 'ended'])
      .describe('"interrupted" while its source may still return.'),
    end_reason: z.enum(['finished', 'stopped', 'refused', 'shutdown', 'crash']).nullable(),
    source: z.enum(['encoder', 'studio']),
    content_type: z.string(),
    listeners: z.int(),
    peak_listeners: z.int(),
    started_at: z.iso.datetime(),
    ended_at: z.iso.datetime().nullable(),
    permissions: z.object({ control: z.boolean() }),
    ...listening,
  })
  .openapi('Broadcast');

export const pastBroadcastSchema = broadcastSchema
  .extend({
    episodes: z.array(z.object({ id: z.string(), title: z.string(), status: z.string() })),
  })
  .openapi('PastBroadcast');

export const onAirSchema = z.object({
  sources: z.array(broadcastSchema),
  station: z.object({
    ...listening,
    program_id: z.string().nullable().describe('Whose show it carries now.'),
  }),
});

const encoderSettingsSchema = z
  .object({ host: z.string(), port: z.int(), mount: z.string(), username: z.string() })
  .openapi('EncoderSettings');

export const streamKeySchema = encoderSettingsSchema
  .extend({ password: z.string() })
  .openapi('StreamKey');

export const controlRoomSchema = z
  .object({
    broadcast: broadcastSchema.nullable(),
    encoder: encoderSettingsSchema,
    accepts_encoders: z.boolean(),
    key_created_at: z.iso.datetime().nullable().describe("When the caller's own key was made."),
    refusals: z
      .array(z.object({ reason: z.string(), detail: z.string(), created_at: z.iso.datetime() }))
      .describe('What has gone wrong in the last day, since a broadcast last began.'),
    stopped_hosts: z.array(bylineSchema.extend({ can_allow: z.boolean() })),
  })
  .openapi('ControlRoom');

export const serverStatusSchema = z
  .object({
    online: z.boolean().describe('Whether the port for encoders is open.'),
    host: z.string(),
    port: z.int(),
    sources: z.int(),
    listeners: z.int(),
    relay_url: z.url().nullable(),
    station_url: z.url(),
    fallback_program_id: z.string().nullable(),
  })
  .openapi('LiveServerStatus');

export const stationProgramSchema = z
  .object({
    id: z.string(),
    title: z.string(),
    on_station: z.boolean(),
    owned_by_admin: z.boolean(),
  })
  .openapi('StationProgram');

export type StationProgram = z.infer<typeof stationProgramSchema>;
export type Broadcast = z.infer<typeof broadcastSchema>;
export type PastBroadcast = z.infer<typeof pastBroadcastSchema>;
export type OnAir = z.infer<typeof onAirSchema>;
export type StreamKey = z.infer<typeof streamKeySchema>;
export type ControlRoom = z.infer<typeof controlRoomSchema>;
export type ServerStatus = z.infer<typeof serverStatusSchema>;
