import type {
  Invitation,
  InvitationOffer,
  IssuedInvitation,
  TeamMember,
} from '../../../../api/teams/index.ts';
import { segment, type Client } from '../client.ts';
import type { Program } from '../types.ts';

export type { Invitation, InvitationOffer, IssuedInvitation, TeamMember };

const team = (programId: string) => `/programs/${segment(programId)}/team`;
const invitations = (programId: string) => `/programs/${segment(programId)}/invitations`;

export const teamsCalls = ({ get, post, delete: remove }: Client) => ({
  members: async (programId: string) => (await get<{ data: TeamMember[] }>(team(programId))).data,
  remove: (programId: string, userId: string) => remove(`${team(programId)}/${segment(userId)}`),
  handOver: (programId: string, user_id: string) =>
    post(`/programs/${segment(programId)}/owner`, { user_id }),
  invitations: async (programId: string) =>
    (await get<{ data: Invitation[] }>(invitations(programId))).data,
  invite: (programId: string, fields: object) =>
    post<IssuedInvitation>(invitations(programId), fields),
  revoke: (programId: string, id: string) => remove(`${invitations(programId)}/${segment(id)}`),
  offer: (token?: string) => get<InvitationOffer>(`/invitations/${segment(token)}`),
  accept: (token?: string) => post<Program>(`/invitations/${segment(token)}/accept`),
});
