// The dashboard holds the programs whose team the member is on. An admin's is no wider.
import type { Database } from '../platform/database/index.ts';
import type { Viewer } from '../platform/http/route.ts';

export const ownPrograms = (db: Database, viewer: Viewer) =>
  db
    .selectFrom('program_members as seat')
    .innerJoin('programs', 'programs.id', 'seat.program_id')
    .where('seat.user_id', '=', viewer.id);

export const ownEpisodes = (db: Database, viewer: Viewer) =>
  ownPrograms(db, viewer).innerJoin('episodes', 'episodes.program_id', 'programs.id');
