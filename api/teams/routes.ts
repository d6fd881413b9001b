import { z } from '@hono/zod-openapi';
import { reference } from '../platform/http/fields.ts';
import { route } from '../platform/http/route.ts';
import { programSchema } from '../programs/index.ts';
import { invite, listInvitations, revokeInvitation } from './invitations.ts';
import { acceptInvitation, getOffer } from './joining.ts';
import { handOver, listTeam, removeHost } from './members.ts';
import {
  invitationSchema,
  issuedInvitationSchema,
  newInvitationSchema,
  offerSchema,
  teamMemberSchema,
} from './schemas.ts';

export const routes = [
  route({
    method: 'get',
    path: '/programs/{id}/team',
    summary: "A program's owner and hosts",
    access: 'member',
    response: z.object({ data: z.array(teamMemberSchema) }),
    handle: async ({ platform, viewer, params }) => ({
      data: await listTeam(platform.db, viewer, params.id),
    }),
  }),
  route({
    method: 'delete',
    path: '/programs/{id}/team/{user_id}',
    summary: 'Remove a host with their stream key, or leave the team',
    access: 'member',
    handle: ({ platform, viewer, params }) =>
      removeHost(platform.db, viewer, params.id, params.user_id),
  }),
  route({
    method: 'post',
    path: '/programs/{id}/owner',
    summary: 'Hand the program over to one of its hosts. The former owner stays as a host',
    access: 'member',
    body: z.object({ user_id: reference.describe("The host's id or handle.") }),
    handle: ({ platform, viewer, params, body }) =>
      handOver(platform.db, viewer, params.id, body.user_id),
  }),
  route({
    method: 'get',
    path: '/programs/{id}/invitations',
    summary: "A program's open invitations",
    access: 'member',
    response: z.object({ data: z.array(invitationSchema) }),
    handle: async ({ platform, viewer, params }) => ({
      data: await listInvitations(platform.db, viewer, params.id),
    }),
  }),
  route({
    method: 'post',
    path: '/programs/{id}/invitations',
    summary: 'Make a link that lets one person join as a host',
    access: 'verified',
    body: newInvitationSchema,
    status: 201,
    response: issuedInvitationSchema,
    handle: ({ platform, viewer, params, body }) => invite(platform, viewer, params.id, body.note),
  }),
  route({
    method: 'delete',
    path: '/programs/{id}/invitations/{invitation_id}',
    summary: 'Revoke an invitation',
    access: 'member',
    handle: ({ platform, viewer, params }) =>
      revokeInvitation(platform.db, viewer, params.id, params.invitation_id),
  }),
  // The request log hides what follows /invitations/, so a token goes nowhere else in a path.
  route({
    method: 'get',
    path: '/invitations/{token}',
    summary: 'What an invitation is for. Asking does not use it up',
    access: 'anyone',
    response: offerSchema,
    handle: ({ platform, viewer, params }) => getOffer(platform, viewer, params.token),
  }),
  route({
    method: 'post',
    path: '/invitations/{token}/accept',
    summary: "Join the program's team as a host",
    access: 'verified',
    response: programSchema,
    handle: ({ platform, viewer, params }) => acceptInvitation(platform, viewer, params.token),
  }),
];
