import type { Selectable } from 'kysely';
import type { Database } from '../platform/database/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import { Problem } from '../platform/http/problem.ts';
import { findSource } from '../podcasts/index.ts';

export type Copy = Selectable<Tables['move_in_copies']>;

export async function requireSource(db: Database, programId: string) {
  const source = await findSource(db, programId);
  if (!source) throw new Problem(409, 'This program did not come from an outside feed.');
  return source;
}

export const findMove = (db: Database, programId: string) =>
  db.selectFrom('moves_in').selectAll().where('program_id', '=', programId).executeTakeFirst();

export const updateMove = (db: Database, programId: string) =>
  db.updateTable('moves_in').where('program_id', '=', programId);

export async function requireMove(db: Database, programId: string) {
  const move = await findMove(db, programId);
  if (!move) throw new Problem(409, 'The move has not been started.');
  return move;
}

export async function requireOpenMove(db: Database, programId: string) {
  const move = await requireMove(db, programId);
  if (move.moved_at !== null) throw new Problem(409, 'This show has moved here already.');
}

export const findOwner = (db: Database, programId: string) =>
  db
    .selectFrom('program_members as member')
    .innerJoin('users', 'users.id', 'member.user_id')
    .select(['users.id', 'users.role'])
    .where('member.program_id', '=', programId)
    .where('member.role', '=', 'owner')
    .executeTakeFirst();

export const countCopies = (db: Database, programId: string) =>
  db
    .selectFrom('move_in_copies')
    .select(({ fn }) => {
      const count = fn.countAll<number>();
      return [
        count.as('total'),
        count.filterWhere('state', '=', 'waiting').as('waiting'),
        count.filterWhere('state', '=', 'copied').as('copied'),
        count.filterWhere('state', '=', 'failed').as('failed'),
        count.filterWhereRef('copied_audio', '!=', 'wanted_audio').as('outside'),
        count
          .filterWhereRef('copied_audio', '=', 'wanted_audio')
          .filterWhere('fault', 'is not', null)
          .as('lackingExtras'),
      ];
    })
    .where('program_id', '=', programId)
    .executeTakeFirstOrThrow();

/** The audio files that were copied, without those that were made from them. */
export const assetsOf = (db: Database, programId: string) =>
  db
    .selectFrom('audio_assets')
    .innerJoin('move_in_copies as copy', 'copy.episode_id', 'audio_assets.episode_id')
    .where('copy.program_id', '=', programId)
    .where('audio_assets.role', '=', 'original');
