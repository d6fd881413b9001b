import type { Database } from '../platform/database/index.ts';
import type { Shelf } from '../platform/inventory.ts';

const liveAssets = (db: Database) =>
  db.selectFrom('audio_assets').where('episode_id', 'is not', null).where('access', '!=', 'gone');

/** A tail has no file, but keeps the one that it is the end of. */
const filesOf = (assets: ReturnType<typeof liveAssets>) =>
  assets
    .where('tail_of', 'is', null)
    .select('id')
    .$castTo<{ id: string | null }>()
    .unionAll(assets.where('tail_of', 'is not', null).select('tail_of as id'));

// An expiry of 0 marks an upload that is being discarded.
const uploads = (db: Database) => db.selectFrom('uploads').select('id').where('expires_at', '>', 0);

const episodeFiles = (db: Database) =>
  db.selectFrom('episode_files').select('id').where('episode_id', 'is not', null);

export const shelves: Shelf[] = [
  {
    folder: 'audio',
    kind: 'Audio',
    used: (db) => filesOf(liveAssets(db)).unionAll(uploads(db)),
    needed: (db) =>
      filesOf(liveAssets(db).where('access', '!=', 'making')).unionAll(
        uploads(db).where('audio', 'is not', null),
      ),
  },
  {
    folder: 'files',
    kind: 'Transcript or chapter picture',
    used: episodeFiles,
    needed: (db) => episodeFiles(db).where('size_bytes', 'is not', null),
  },
  {
    folder: 'covers',
    kind: 'Cover',
    used: (db) => db.selectFrom('images').select('id'),
    needed: (db) =>
      db
        .selectFrom('episodes')
        .select('cover_id as id')
        .unionAll(db.selectFrom('programs').select('cover_id as id')),
  },
  {
    folder: 'pictures',
    kind: 'Picture',
    used: (db) => db.selectFrom('pictures').select('id'),
    needed: (db) =>
      db
        .selectFrom('users')
        .select('avatar_id as id')
        .unionAll(db.selectFrom('posts').select('picture_id as id')),
  },
];
