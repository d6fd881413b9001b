// What the platform leaves behind. Each feature sweeps its own rows.
import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { recurringJob } from '../platform/jobs/job.ts';
import { DAY_MS } from '../platform/units.ts';

/** Both may hold an e-mail address, and every link in a mail has run out long before. */
const KEPT_MS = 30 * DAY_MS;

async function sweepOutbox(folder: string, before: number) {
  for (const name of await readdir(folder).catch(() => [])) {
    if (!/\.(eml|part)$/.test(name)) continue;
    const path = join(folder, name);
    const file = await stat(path).catch(() => undefined);
    if (file && file.mtimeMs < before) await rm(path, { force: true });
  }
}

export const expireLeftovers = recurringJob('clean-up.expire', DAY_MS, async ({ db, config }) => {
  const now = Date.now();
  await db
    .deleteFrom('jobs')
    .where('failed_at', '<', now - KEPT_MS)
    .execute();
  // A pause that has just lapsed may still be renewed by a backup that was held up.
  await db
    .deleteFrom('clean_up_pauses')
    .where('held_until', '<', now - DAY_MS)
    .execute();
  await sweepOutbox(join(config.dataDir, 'outbox'), now - KEPT_MS);
});
