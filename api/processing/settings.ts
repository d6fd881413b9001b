import { z } from '@hono/zod-openapi';
import { hasFfmpeg } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import { toFlag } from '../platform/database/schema.ts';
import { flag } from '../platform/http/fields.ts';
import { route, type Viewer } from '../platform/http/route.ts';
import { authorizeEdit, requireProgramPermission } from '../programs/index.ts';
import { audioSettingsSchema } from './schemas.ts';

export async function levelsAudio(db: Database, programId: string) {
  const settings = await db
    .selectFrom('audio_settings')
    .select('is_levelled')
    .where('program_id', '=', programId)
    .executeTakeFirst();
  return settings?.is_levelled === 1;
}

const setLevelling = (db: Database, viewer: Viewer, program_id: string, isOn: boolean) =>
  db.transaction().execute(async (trx) => {
    await authorizeEdit(trx, viewer, program_id, 'Loudness');
    const is_levelled = toFlag(isOn);
    await trx
      .insertInto('audio_settings')
      .values({ program_id, is_levelled })
      .onConflict((conflict) => conflict.column('program_id').doUpdateSet({ is_levelled }))
      .execute();
  });

export const settingsRoutes = [
  route({
    method: 'get',
    path: '/programs/{id}/sound',
    summary: "Whether a program's new episodes are levelled",
    access: 'member',
    response: audioSettingsSchema,
    async handle({ platform: { db, config }, viewer, params }) {
      await requireProgramPermission(db, viewer, params.id, 'publish');
      return { is_levelled: await levelsAudio(db, params.id), has_ffmpeg: await hasFfmpeg(config) };
    },
  }),
  route({
    method: 'post',
    path: '/programs/{id}/sound',
    summary: 'Choose whether new episodes are levelled to -16 LUFS',
    access: 'verified',
    body: z.object({ is_levelled: flag }),
    response: audioSettingsSchema,
    async handle({ platform: { db, config }, viewer, params, body }) {
      await setLevelling(db, viewer, params.id, body.is_levelled);
      return { ...body, has_ffmpeg: await hasFfmpeg(config) };
    },
  }),
];
