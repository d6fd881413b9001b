// The invited person's side of an invitation.
import { presentCover } from '../media/index.ts';
import { notifyOfHost } from '../notifications/index.ts';
import type { Database } from '../platform/database/index.ts';
import { Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { hashToken } from '../platform/secrets.ts';
import { isoTime } from '../platform/units.ts';
import { getProgram, teamRoleOf } from '../programs/index.ts';
import { changeContent } from '../site/index.ts';
import { takesHosts } from './invitations.ts';
import type { InvitationOffer } from './schemas.ts';

const deadLink = () =>
  new Problem(404, 'This invitation has expired, was revoked or was used. Ask for a new one.');

async function requireOpenInvitation(db: Database, viewer: Viewer | null, token: string) {
  const row = await db
    .selectFrom('invitations')
    .innerJoin('programs', 'programs.id', 'invitations.program_id')
    .innerJoin('images', 'images.id', 'programs.cover_id')
    .innerJoin('users as inviter', 'inviter.id', 'invitations.inviter_id')
    .selectAll('invitations')
    .select(['programs.kind', 'programs.title', 'programs.cover_id'])
    .select(['images.color as cover_color', 'images.generated as cover_generated'])
    .select(['inviter.handle', 'inviter.name', teamRoleOf(viewer).as('team_role')])
    .where('token_hash', '=', hashToken(token))
    .where('expires_at', '>', Date.now())
    .where('inviter.suspended', '=', 0)
    .where(takesHosts)
    .executeTakeFirst();
  if (!row) throw deadLink();
  return row;
}

export async function getOffer(
  { db, config }: Platform,
  viewer: Viewer | null,
  token: string,
): Promise<InvitationOffer> {
  const row = await requireOpenInvitation(db, viewer, token);
  const cover = presentCover(config.siteUrl, row);
  return {
    program: { id: row.program_id, kind: row.kind, title: row.title, cover },
    inviter: { id: row.inviter_id, user_id: row.handle, name: row.name },
    expires_at: isoTime(row.expires_at),
    on_team: row.team_role !== null,
  };
}

export async function acceptInvitation(platform: Platform, viewer: Viewer, token: string) {
  const programId = await changeContent(platform.db, async (trx) => {
    const { id, program_id, team_role } = await requireOpenInvitation(trx, viewer, token);
    if (team_role) {
      throw new Problem(
        409,
        'You are on this team already. The link still works for someone else.',
      );
    }
    // Revoking does not queue behind `changeContent`, so the row may have gone since.
    const used = trx.deleteFrom('invitations').where('id', '=', id).returning('id');
    if (!(await used.executeTakeFirst())) throw deadLink();
    await trx
      .insertInto('program_members')
      .values({ program_id, user_id: viewer.id, role: 'host' })
      .execute();
    await notifyOfHost(trx, viewer.id, program_id);
    return program_id;
  });
  return getProgram(platform, viewer, programId);
}
