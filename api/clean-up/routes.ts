import { recordAction } from '../audit/index.ts';
import type { Database } from '../platform/database/index.ts';
import { route, type Viewer } from '../platform/http/route.ts';
import { enqueue } from '../platform/jobs/job.ts';
import { trashPurging } from '../platform/trash.ts';
import { releaseTrash } from './purge.ts';
import { describeFiles } from './refusals.ts';
import { cleanUpStateSchema, getCleanUpState, measureTrash } from './state.ts';

const emptyTrash = (db: Database, admin: Viewer) =>
  db.transaction().execute(async (trx) => {
    const amount = await measureTrash(trx);
    if (amount.file_count === 0) return;
    await releaseTrash(trx);
    await enqueue(trx, trashPurging, null);
    const title = describeFiles(amount);
    await recordAction(trx, admin, { kind: 'trash.empty', target: { title } });
  });

export const routes = [
  route({
    method: 'get',
    path: '/admin/clean-up',
    summary: "The trash's size, and whether clean-up is paused or has refused a mass deletion",
    access: 'admin',
    response: cleanUpStateSchema,
    handle: ({ platform }) => getCleanUpState(platform.db),
  }),
  route({
    method: 'delete',
    path: '/admin/trash',
    summary: 'Empty the trash. A job deletes the files, once no backup is running',
    access: 'admin',
    handle: ({ platform, viewer }) => emptyTrash(platform.db, viewer),
  }),
];
