import type { Database } from '../../platform/database/index.ts';

/** What listeners get, and the originals. All else can be made again from those. */
export const archivedAudio = (db: Database) =>
  db
    .selectFrom('audio_assets as audio')
    .innerJoin('episodes', 'episodes.id', 'audio.episode_id')
    .where((eb) =>
      eb('audio.role', '=', 'original').or('audio.id', '=', eb.ref('episodes.audio_id')),
    );
