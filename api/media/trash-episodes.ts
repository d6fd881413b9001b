import { sql, type Expression, type ExpressionBuilder, type SqlBool } from 'kysely';
import type { Database } from '../platform/database/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import { TRASH_MS } from '../platform/trash.ts';
import { audioKey } from './assets.ts';
import { episodeFileKey } from './episode-files.ts';

type Choice = (eb: ExpressionBuilder<Tables, 'episodes'>) => Expression<SqlBool>;

/**
 * Call it in the transaction that deletes these episodes, before it does: afterwards nothing
 * could tell an operator whose files they were.
 */
export async function trashEpisodeMedia(trx: Database, choice: Choice) {
  const episodes = trx
    .selectFrom('episodes')
    .where(choice)
    .innerJoin('programs', 'programs.id', 'episodes.program_id');
  const audio = episodes
    .innerJoin('audio_assets as file', 'file.episode_id', 'episodes.id')
    .where('file.access', 'in', ['public', 'team'])
    .where('file.tail_of', 'is', null)
    .select([
      sql`${sql.lit(audioKey(''))} || file.id`.as('key'),
      sql`upper(file.format) || ' ' || file.role`.as('kind'),
    ]);
  const extras = episodes
    .innerJoin('episode_files as file', 'file.episode_id', 'episodes.id')
    .where('file.size_bytes', 'is not', null)
    .select([
      sql`${sql.lit(episodeFileKey(''))} || file.id`.as('key'),
      sql`case file.kind when 'chapter-image' then 'Chapter picture' else 'Transcript' end`.as(
        'kind',
      ),
    ]);
  const facts = [
    sql`programs.title || ': ' || episodes.title`.as('title'),
    sql`file.size_bytes`.as('size_bytes'),
    sql.lit(Date.now()).as('trashed_at'),
    sql.lit(Date.now() + TRASH_MS).as('purge_at'),
  ];

  for (const files of [audio.select(facts), extras.select(facts)]) {
    await trx
      .insertInto('trash')
      .columns(['key', 'kind', 'title', 'size_bytes', 'trashed_at', 'purge_at'])
      .expression(files)
      .onConflict((conflict) => conflict.column('key').doNothing())
      .execute();
  }
}
