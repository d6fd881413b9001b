import { route } from '../platform/http/route.ts';
import { requireRadioPermission } from '../programs/index.ts';
import { getEpisodeRecording, getStatus } from './queries.ts';
import {
  episodeRecordingSchema,
  settingsChangesSchema,
  settingsSchema,
  statusSchema,
} from './schemas.ts';
import { changeSettings, loadSettings } from './settings.ts';

export const routes = [
  route({
    method: 'get',
    path: '/programs/{id}/recording',
    summary: "What becomes of a radio program's broadcasts",
    access: 'member',
    response: settingsSchema,
    async handle({ platform, viewer, params }) {
      await requireRadioPermission(platform.db, viewer, params.id, 'publish');
      return loadSettings(platform.db, params.id);
    },
  }),
  route({
    method: 'post',
    path: '/programs/{id}/recording',
    summary: 'Change the given recording settings',
    access: 'verified',
    body: settingsChangesSchema,
    response: settingsSchema,
    handle: ({ platform, viewer, params, body }) =>
      changeSettings(platform.db, viewer, params.id, body),
  }),
  route({
    method: 'get',
    path: '/programs/{id}/recording/status',
    summary: 'Recordings that are not episodes yet, and recent warnings',
    access: 'member',
    response: statusSchema,
    handle: ({ platform, viewer, params }) => getStatus(platform.db, viewer, params.id),
  }),
  route({
    method: 'get',
    path: '/episodes/{id}/recording',
    summary: 'What the team should know of an episode that was recorded; nulls for any other',
    access: 'member',
    response: episodeRecordingSchema,
    handle: ({ platform, viewer, params }) => getEpisodeRecording(platform.db, viewer, params.id),
  }),
];
