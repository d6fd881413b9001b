// The dashboard holds the programs whose team the member is on. An admin's is no wider.
import type { Database } from '../platform/database/index.ts';
import type { Viewer } from '../platform/http/route.ts';

const seats = (db: Database, viewer: Viewer) =>
  db.selectFrom('program_members as seat').where('seat.user_id', '=', viewer.id);

export const ownProgramIds = (db: Database, viewer: Viewer) =>
  seats(db, viewer).select('seat.program_id');

export const ownPrograms = (db: Database, viewer: Viewer) =>
  seats(db, viewer).innerJoin('programs', 'programs.id', 'seat.program_id');

/** No join, with which SQLite would start from all the site's episodes of a status. */
export const ownEpisodes = (db: Database, viewer: Viewer) =>
  db.selectFrom('episodes').where('episodes.program_id', 'in', ownProgramIds(db, viewer));
