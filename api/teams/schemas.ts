import { z } from '@hono/zod-openapi';
import { coverSchema } from '../media/index.ts';
import { bylineSchema } from '../platform/http/byline.ts';
import { oneLine } from '../platform/http/fields.ts';

export const teamMemberSchema = bylineSchema
  .extend({ role: z.enum(['owner', 'host']) })
  .openapi('TeamMember');

export const newInvitationSchema = z.object({
  note: z
    .string()
    .max(80)
    .overwrite(oneLine)
    .default('')
    .describe('Whom it is meant for. The invited person does not see it.'),
});

export const invitationSchema = z
  .object({
    id: z.string(),
    note: z.string(),
    created_at: z.iso.datetime(),
    expires_at: z.iso.datetime(),
  })
  .openapi('Invitation');

export const issuedInvitationSchema = invitationSchema.extend({
  token: z.string().describe('Given only this once.'),
  url: z.url().describe('The page that accepts the token.'),
});

export const offerSchema = z
  .object({
    program: z.object({
      id: z.string(),
      kind: z.enum(['hosted', 'radio', 'podcast']),
      title: z.string(),
      cover: coverSchema,
    }),
    inviter: bylineSchema,
    expires_at: z.iso.datetime(),
    on_team: z.boolean().describe('Whether the caller is on this team already.'),
  })
  .openapi('InvitationOffer');

export type TeamMember = z.infer<typeof teamMemberSchema>;
export type Invitation = z.infer<typeof invitationSchema>;
export type IssuedInvitation = z.infer<typeof issuedInvitationSchema>;
export type InvitationOffer = z.infer<typeof offerSchema>;
