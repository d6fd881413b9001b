// Decides which of an episode's files listeners may fetch.
import { sweepMedia, type AudioAsset } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import { enqueue } from '../platform/jobs/job.ts';
import { KB } from '../platform/units.ts';
import { touchProgram } from '../programs/index.ts';
import { moveMarks } from './marks/index.ts';
import {
  appliedRecipe,
  isSameCut,
  recipeText,
  updateRow,
  type AudioRow,
  type Recipe,
} from './recipe.ts';

/** More than a second of a weak mobile link. */
export const startsSlowly = ({ header_bytes }: AudioAsset) => header_bytes > 64 * KB;

export const openAsset = (trx: Database, id: string) =>
  trx.updateTable('audio_assets').set({ access: 'public' }).where('id', '=', id).execute();

/** Once a run is done, whatever is still in the making was a killed or outdated run's. */
export async function dropUnfinished(trx: Database, episodeId: string) {
  const dropped = await trx
    .updateTable('audio_assets')
    .set({ episode_id: null })
    .where((eb) => eb.and({ episode_id: episodeId, access: 'making' }))
    .returning('id')
    .execute();
  if (dropped.length > 0) await enqueue(trx, sweepMedia, null);
}

/** Gives an MP3 with heavy tags a second address that starts behind them. Nothing is copied. */
export async function addTail(trx: Database, asset: AudioAsset) {
  if (asset.format !== 'mp3' || !startsSlowly(asset)) return null;
  const id = `${asset.id}t`;
  await trx
    .insertInto('audio_assets')
    .values({
      ...asset,
      id,
      role: 'rendition',
      access: 'public',
      uploader_id: null,
      tail_of: asset.id,
      skipped_bytes: asset.header_bytes,
      header_bytes: 0,
      size_bytes: asset.size_bytes - asset.header_bytes,
    })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ access: 'public' }))
    .execute();
  return id;
}

/** Originals stay for the team. What was made from them can be made again. */
const withdrawAll = (trx: Database, episodeId: string) =>
  trx
    .updateTable('audio_assets')
    .set((eb) => ({
      access: eb
        .case()
        .when('role', '=', 'original')
        .then<'team'>('team')
        .else<'gone'>('gone')
        .end(),
    }))
    .where((eb) => eb.and({ episode_id: episodeId, access: 'public' }))
    .execute();

/** What Skywave makes counts toward no quota, so levelling on and off must not pile it up. */
const withdrawOlder = (trx: Database, row: AudioRow, lastId: string | null) =>
  trx
    .updateTable('audio_assets')
    .set({ access: 'gone' })
    .where((eb) => eb.and({ episode_id: row.episode_id, access: 'public' }))
    .where('role', '!=', 'original')
    .where('tail_of', 'is', null)
    .where('id', 'not in', [lastId ?? '', row.quick_start_id ?? '', row.data_saver_id ?? ''])
    .execute();

/**
 * Makes the asset the one that listeners get, unless the row is outdated. The files before it go on
 * being served only if they were out and hold the same words, so that nobody's listening breaks.
 * Call it inside `changeContent`.
 */
export async function release(trx: Database, row: AudioRow, recipe: Recipe, asset: AudioAsset) {
  const { episode_id } = row;
  const revision = row.revision + 1;
  if (!(await updateRow(trx, row, { applied: recipeText(recipe), revision }))) return undefined;
  const episode = await trx
    .selectFrom('episodes')
    .select(['program_id', 'published_at', 'audio_id'])
    .where('id', '=', episode_id)
    .executeTakeFirstOrThrow();

  const next = { ...row, applied: recipeText(recipe), revision };
  if (episode.audio_id === asset.id) return next;
  const isRecut = !isSameCut(appliedRecipe(row), recipe);
  const wasOut = (episode.published_at ?? Infinity) <= Date.now();
  if (isRecut || !wasOut) await withdrawAll(trx, episode_id);
  else await withdrawOlder(trx, row, episode.audio_id);
  await openAsset(trx, asset.id);
  const changes = {
    cut_marks: isRecut ? await moveMarks(trx, row, recipe) : row.cut_marks,
    quick_start_id: await addTail(trx, { ...asset, episode_id }),
    data_saver_id: null,
    sound: null,
  };
  await updateRow(trx, next, changes);
  await trx
    .updateTable('episodes')
    .set({ audio_id: asset.id, updated_at: Date.now() })
    .where('id', '=', episode_id)
    .execute();
  await touchProgram(trx, episode.program_id);
  return { ...next, ...changes };
}
