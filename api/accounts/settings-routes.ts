import { z } from '@hono/zod-openapi';
import { AVATAR_FILE } from '../media/index.ts';
import { setAuthCookie } from '../platform/http/credentials.ts';
import { flag, reference } from '../platform/http/fields.ts';
import { route } from '../platform/http/route.ts';
import { spendAttempt } from '../platform/rate-limits.ts';
import {
  cancelAddressChange,
  confirmAddressChange,
  findAddressChange,
  requestAddressChange,
  requireMailedChange,
} from './address-change.ts';
import { LIMITS } from './limits.ts';
import { changePassword } from './password-change.ts';
import { updateProfile } from './profile.ts';
import {
  accountSchema,
  addressChangeSchema,
  emailField,
  newPasswordField,
  passwordField,
  presentAccount,
  profileChangesSchema,
} from './schemas.ts';
import { logOutEverywhere } from './sessions.ts';

const linkSchema = z.object({ token: reference });
const linkOwnerSchema = z.object({ user_id: z.string().describe("The account's handle.") });

export const settingsRoutes = [
  route({
    method: 'post',
    path: '/user/update',
    summary: 'Change my name, handle, bio or avatar. What is left out stays',
    access: 'member',
    rateLimit: LIMITS.profileByAccount,
    body: profileChangesSchema,
    file: AVATAR_FILE,
    response: accountSchema,
    handle: async ({ platform, viewer, body, file }) =>
      presentAccount(await updateProfile(platform, viewer, body, file)),
  }),
  route({
    method: 'post',
    path: '/user/password/update',
    summary: 'Change my password, which ends my other logins',
    access: 'member',
    body: z.object({ current_password: passwordField, new_password: newPasswordField }),
    handle: ({ platform, viewer, body }) => changePassword(platform, viewer, body),
  }),
  route({
    method: 'post',
    path: '/logout/everywhere',
    summary: 'End all my logins, this one too',
    access: 'member',
    // An intruder could otherwise use the writes up, and so stay signed in.
    rateLimit: false,
    body: z.object({ revoke_stream_keys: flag.default(false) }),
    async handle({ platform, viewer, body, http }) {
      await logOutEverywhere(platform.db, viewer, body);
      setAuthCookie(http, platform.config, null);
    },
  }),
  route({
    method: 'get',
    path: '/user/address-change',
    summary: 'The new address that waits to be confirmed, if any',
    access: 'member',
    response: addressChangeSchema,
    handle: ({ platform, viewer }) => findAddressChange(platform.db, viewer.id),
  }),
  route({
    method: 'post',
    path: '/user/address-change',
    summary: 'Mail a link to my new address. It replaces an earlier request',
    access: 'member',
    body: z.object({ email: emailField, password: passwordField }),
    status: 202,
    response: addressChangeSchema,
    handle: ({ platform, viewer, body, clientAddress }) =>
      requestAddressChange(platform, viewer, body, clientAddress),
  }),
  route({
    method: 'delete',
    path: '/user/address-change',
    summary: 'Keep my address, so that the mailed link stops working',
    access: 'member',
    handle: ({ platform, viewer }) => cancelAddressChange(platform.db, viewer.id),
  }),
  route({
    method: 'post',
    path: '/confirm-address/check',
    summary: "Whose address a link's token would change, without using it up",
    access: 'anyone',
    body: linkSchema,
    response: linkOwnerSchema,
    handle: async ({ platform, body }) => ({
      user_id: (await requireMailedChange(platform.db, body.token)).handle,
    }),
  }),
  route({
    method: 'post',
    path: '/confirm-address',
    summary: 'Give the account the address that the token was mailed to',
    access: 'anyone',
    body: linkSchema,
    response: linkOwnerSchema,
    async handle({ platform, body, clientAddress }) {
      await spendAttempt(platform, LIMITS.tokenByAddress, clientAddress);
      return { user_id: (await confirmAddressChange(platform.db, body.token)).handle };
    },
  }),
];
