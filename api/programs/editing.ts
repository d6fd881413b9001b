import { recordAction } from '../audit/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { Viewer } from '../platform/http/route.ts';
import { requireProgramPermission } from './queries.ts';

/**
 * Lets the owner or an admin change a program, and puts an admin's change in the audit log as
 * `what`. Call it in the transaction that changes, so that a refusal takes the entry back.
 */
export async function authorizeEdit(trx: Database, viewer: Viewer, id: string, what?: string) {
  const program = await requireProgramPermission(trx, viewer, id, 'edit');
  if (program.team_role !== 'owner') {
    const target = { id, title: program.title };
    await recordAction(trx, viewer, { kind: 'program.edit', target, detail: what });
  }
  return program;
}
