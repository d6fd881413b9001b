import type { Selectable } from 'kysely';
import type { Sound } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { Tables } from '../platform/database/schema.ts';

export type AudioRow = Selectable<Tables['episode_audio']>;

/** How the audio that listeners get is made from an original. */
export type Recipe = Pick<AudioRow, 'source_id' | 'start_seconds' | 'end_seconds' | 'is_levelled'>;

export const untouched = (source_id: string): Recipe => ({
  source_id,
  start_seconds: 0,
  end_seconds: null,
  is_levelled: 0,
});

export const recipeText = ({ source_id, start_seconds, end_seconds, is_levelled }: Recipe) =>
  JSON.stringify({ source_id, start_seconds, end_seconds, is_levelled });

export const appliedRecipe = ({ applied }: AudioRow) => JSON.parse(applied) as Recipe;

export const isTrimmed = (recipe: Recipe) =>
  recipe.start_seconds > 0 || recipe.end_seconds !== null;

/** Whether both give the same words, however loud. */
export const isSameCut = (one: Recipe, other: Recipe) =>
  recipeText({ ...one, is_levelled: 0 }) === recipeText({ ...other, is_levelled: 0 });

export const soundIn = (json: string | null) => (json ? (JSON.parse(json) as Sound) : null);

export const findAudioRow = (db: Database, episodeId: string) =>
  db.selectFrom('episode_audio').selectAll().where('episode_id', '=', episodeId).executeTakeFirst();

export const loadAsset = (db: Database, id: string) =>
  db.selectFrom('audio_assets').selectAll().where('id', '=', id).executeTakeFirstOrThrow();

/** Changes nothing if the team has asked for something else since the row was read. */
export async function updateRow(db: Database, row: AudioRow, changes: Partial<AudioRow>) {
  const { episode_id, source_id, revision } = row;
  const { numUpdatedRows } = await db
    .updateTable('episode_audio')
    .set({ ...changes, updated_at: Date.now() })
    .where((eb) => eb.and({ episode_id, source_id, revision }))
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}
