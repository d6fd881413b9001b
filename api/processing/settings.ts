import { z } from '@hono/zod-openapi';
import { recordAction } from '../audit/index.ts';
import { hasFfmpeg } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import { toFlag } from '../platform/database/schema.ts';
import { flag } from '../platform/http/fields.ts';
import { route } from '../platform/http/route.ts';
import { requireProgramPermission } from '../programs/index.ts';
import { audioSettingsSchema } from './schemas.ts';

export async function levelsAudio(db: Database, programId: string) {
  const settings = await db
    .selectFrom('audio_settings')
    .select('is_levelled')
    .where('program_id', '=', programId)
    .executeTakeFirst();
  return settings?.is_levelled === 1;
}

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
      const is_levelled = toFlag(body.is_levelled);
      await db.transaction().execute(async (trx) => {
        const { title, team_role } = await requireProgramPermission(trx, viewer, params.id, 'edit');
        await trx
          .insertInto('audio_settings')
          .values({ program_id: params.id, is_levelled })
          .onConflict((conflict) => conflict.column('program_id').doUpdateSet({ is_levelled }))
          .execute();
        if (team_role === 'owner') return;
        const target = { id: params.id, title };
        await recordAction(trx, viewer, { kind: 'program.edit', target, detail: 'Loudness' });
      });
      return { ...body, has_ffmpeg: await hasFfmpeg(config) };
    },
  }),
];
