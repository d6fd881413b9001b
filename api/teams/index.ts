import type { Feature } from '../platform/http/route.ts';
import { sweepInvitations } from './invitations.ts';
import { routes } from './routes.ts';

export const teams: Feature = { name: 'Teams', routes, jobs: [sweepInvitations] };

export type { Invitation, InvitationOffer, IssuedInvitation, TeamMember } from './schemas.ts';
