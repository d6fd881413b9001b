import { mkdir } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { openSite } from '../../tests/support/api.ts';
import { DAY_MS } from '../platform/units.ts';
import { folderOf } from './folder.ts';
import { recoverRecordings } from './recovery.ts';

const BUCKET = { S3_URL: 'http://127.0.0.1/media', S3_ACCESS_KEY: 'a', S3_SECRET_KEY: 's' };

test('a recording that has waited 30 days for a bucket is given up only if its files are not here', async () => {
  const { db, config, platform } = await openSite(BUCKET);
  const rows = Object.entries({ here: 31, gone: 31, recent: 29 }).map(([id, days]) => ({
    id,
    title: 'Late show',
    part: 1,
    offset_seconds: 0,
    state: 'failed',
    started_at: 0,
    seen_at: Date.now() - days * DAY_MS,
  }));
  await db.insertInto('recordings').values(rows).execute();
  await mkdir(folderOf(config, 'here'), { recursive: true });

  await recoverRecordings.run(platform);

  expect(await db.selectFrom('recordings').select('id').orderBy('id').execute()).toEqual([
    { id: 'here' },
    { id: 'recent' },
  ]);
});
