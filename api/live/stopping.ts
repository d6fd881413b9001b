import { recordAction } from '../audit/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import { Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import {
  getProgram,
  requireRadioPermission,
  touchProgram,
  type Program,
} from '../programs/index.ts';
import { changeContent } from '../site/index.ts';
import { requireControl } from './broadcasts.ts';

type StoppedHost = Pick<Tables['stopped_hosts'], 'user_id' | 'stopped_by' | 'lifted_by'>;

export async function getOwnRadioProgram(platform: Platform, viewer: Viewer, id: string) {
  await requireRadioPermission(platform.db, viewer, id, 'publish');
  return getProgram(platform, viewer, id);
}

/** Ends the broadcast and keeps its host off the air, since encoders reconnect by themselves. */
export const stopBroadcast = (db: Database, viewer: Viewer, id: string) =>
  changeContent(db, async (trx) => {
    const { program_id, program_title, host_id, state, team_role } = await requireControl(
      trx,
      viewer,
      id,
    );
    if (state === 'ended') throw new Problem(409, 'This broadcast has already ended.');
    await trx
      .updateTable('broadcasts')
      .set({ state: 'ended', end_reason: 'stopped', listeners: 0, seen_at: Date.now() })
      .where('id', '=', id)
      .execute();
    await touchProgram(trx, program_id);
    if (!team_role) {
      const target = { id: program_id, title: program_title };
      await recordAction(trx, viewer, {
        kind: 'program.stop-broadcast',
        target,
        memberId: host_id,
      });
    }
    if (!host_id) return;

    // An admin who is on the team acts as one of it.
    const stop = {
      stopped_by: viewer.id,
      lifted_by: team_role ?? 'admin',
      created_at: Date.now(),
    } as const;
    await trx
      .insertInto('stopped_hosts')
      .values({ program_id, user_id: host_id, ...stop })
      .onConflict((conflict) => conflict.columns(['program_id', 'user_id']).doUpdateSet(stop))
      .execute();
  });

/** Whoever stopped a host can allow them again, and so can anyone of higher standing. */
export function mayAllow(viewer: Viewer, program: Program, stop: StoppedHost): boolean {
  if (viewer.role === 'admin' || viewer.id === stop.stopped_by) return true;
  return program.permissions.edit && stop.lifted_by !== 'admin';
}

export async function allowHost(
  platform: Platform,
  viewer: Viewer,
  programId: string,
  userId: string,
) {
  const program = await getOwnRadioProgram(platform, viewer, programId);
  const key = { program_id: programId, user_id: userId };
  const stop = await platform.db
    .selectFrom('stopped_hosts')
    .selectAll()
    .where((eb) => eb.and(key))
    .executeTakeFirst();
  if (stop && !mayAllow(viewer, program, stop)) {
    const who =
      stop.lifted_by === 'admin' ? 'an admin' : "whoever stopped them, or the program's owner,";
    throw new Problem(403, `Only ${who} can allow this host again.`);
  }
  await platform.db.transaction().execute(async (trx) => {
    await trx
      .deleteFrom('stopped_hosts')
      .where((eb) => eb.and(key))
      .execute();
    if (!stop || viewer.role !== 'admin' || program.owner?.id === viewer.id) return;
    await recordAction(trx, viewer, {
      kind: 'program.allow-broadcast',
      target: program,
      memberId: userId,
    });
  });
}
