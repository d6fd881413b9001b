import { recordAction } from '../audit/index.ts';
import type { Database } from '../platform/database/index.ts';
import { notFound } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import {
  discardFailed,
  listFailures,
  measureQueue,
  retryFailed,
} from '../platform/jobs/failures.ts';
import { isoTime, MINUTE_MS } from '../platform/units.ts';
import { reasonOf, subjectsOf, titleOf } from './job-wording.ts';
import type { JobQueue } from './schemas.ts';

const SHOWN_FAILURES = 50;
const OVERDUE_MS = 10 * MINUTE_MS;

export async function getQueue(db: Database): Promise<JobQueue> {
  const { queued_count, failed_count, first_due_at } = await measureQueue(db);
  const failures = await listFailures(db, SHOWN_FAILURES);
  const payloads = failures.map(({ payload }) => payload);
  const subjectOf = await subjectsOf(db, payloads);
  const isOverdue = first_due_at !== null && first_due_at < Date.now() - OVERDUE_MS;
  return {
    queued_count,
    failed_count,
    overdue_since: isOverdue ? isoTime(first_due_at) : null,
    failures: failures.map(({ id, kind, payload, error, attempts, failed_at }) => ({
      id,
      kind,
      title: titleOf(kind),
      about: subjectOf(payload),
      reason: reasonOf(error ?? ''),
      attempts,
      failed_at: failed_at === null ? null : isoTime(failed_at),
    })),
  };
}

export const retryJob = (db: Database, admin: Viewer, id: string) =>
  db.transaction().execute(async (trx) => {
    const [job] = await retryFailed(trx, id);
    if (!job) throw notFound('failed job');
    await recordAction(trx, admin, { kind: 'job.retry', target: { id, title: titleOf(job.kind) } });
  });

export const retryAllJobs = (db: Database, admin: Viewer) =>
  db.transaction().execute(async (trx) => {
    const { length } = await retryFailed(trx);
    if (length === 0) return;
    const target = { title: `All failed jobs (${length})` };
    await recordAction(trx, admin, { kind: 'job.retry', target });
  });

export const discardJob = (db: Database, admin: Viewer, id: string) =>
  db.transaction().execute(async (trx) => {
    const job = await discardFailed(trx, id);
    if (!job) throw notFound('failed job');
    const target = { id, title: titleOf(job.kind) };
    await recordAction(trx, admin, { kind: 'job.discard', target });
  });
