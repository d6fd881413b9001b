// For members whom mail does not reach: the admin passes the link on by other means.
import { z } from '@hono/zod-openapi';
import { issueLink, requireUser } from '../../accounts/index.ts';
import { recordAction } from '../../audit/index.ts';
import { Problem } from '../../platform/http/problem.ts';
import type { Viewer } from '../../platform/http/route.ts';
import type { Platform } from '../../platform/index.ts';
import { isoTime } from '../../platform/units.ts';

export const linkRequestSchema = z.object({ purpose: z.enum(['verify-email', 'reset-password']) });

export const linkSchema = z
  .object({ url: z.url(), expires_at: z.iso.datetime() })
  .openapi('MemberLink');

export type MemberLink = z.infer<typeof linkSchema>;

export const makeLink = (
  { db, config }: Platform,
  admin: Viewer,
  idOrHandle: string,
  { purpose }: z.output<typeof linkRequestSchema>,
) =>
  db.transaction().execute(async (trx): Promise<MemberLink> => {
    const user = await requireUser(trx, idOrHandle);
    const isVerification = purpose === 'verify-email';
    if (user.suspended) throw new Problem(409, 'This member is suspended. Restore them first.');
    if (isVerification && user.email_verified) {
      throw new Problem(409, "This member's address is already confirmed.");
    }
    const { path, expiresAt } = await issueLink(trx, purpose, user.id);
    const kind = isVerification ? 'user.verification-link' : 'user.reset-link';
    await recordAction(trx, admin, { kind, memberId: user.id });
    return { url: config.siteUrl + path, expires_at: isoTime(expiresAt) };
  });
