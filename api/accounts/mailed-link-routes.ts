import { z } from '@hono/zod-openapi';
import { reference } from '../platform/http/fields.ts';
import { invalid, Problem } from '../platform/http/problem.ts';
import { route } from '../platform/http/route.ts';
import { MESSAGES } from '../platform/http/validation.ts';
import { spendAttempt } from '../platform/rate-limits.ts';
import { isInvited } from './admission.ts';
import { LIMITS } from './limits.ts';
import { requestPasswordReset, resetPassword } from './password-reset.ts';
import { emailField, newPasswordField, nextField, presentUser, userSchema } from './schemas.ts';
import { isTokenValid } from './tokens.ts';
import { CODE_LENGTH, resendVerification, verifyByCode, verifyByLink } from './verification.ts';

const codeField = z
  .string()
  .overwrite((code) => code.replace(/\s/g, ''))
  .regex(/^\d*$/, MESSAGES.numeric)
  .length(CODE_LENGTH);

export const mailedLinkRoutes = [
  route({
    method: 'post',
    path: '/verify-email',
    summary: "Confirm an address, by the link's token or, when signed in, by the code",
    access: 'anyone',
    body: z.object({ token: reference.optional(), code: codeField.optional() }),
    response: userSchema,
    async handle({ platform, viewer, body: { token, code }, clientAddress }) {
      await spendAttempt(platform, LIMITS.tokenByAddress, clientAddress);
      if (token) return presentUser(await verifyByLink(platform, token));
      if (!code) throw invalid('code', MESSAGES.required);
      if (!viewer) throw new Problem(401, 'Sign in first, then enter the code.');
      return presentUser(await verifyByCode(platform, viewer, code));
    },
  }),
  route({
    method: 'post',
    path: '/resend-verification-email',
    summary: 'Ask for a new link and code, which replace the earlier ones',
    access: 'member',
    body: z.object({ next: nextField }),
    status: 202,
    handle: ({ platform, viewer, body }) => resendVerification(platform, viewer, body.next),
  }),
  route({
    method: 'post',
    path: '/forgot-password',
    summary: 'Ask for a reset link. The answer is the same whether or not the address is known',
    access: 'anyone',
    body: z.object({ email: emailField }),
    status: 202,
    handle: ({ platform, body, clientAddress }) =>
      requestPasswordReset(platform, body.email, clientAddress),
  }),
  route({
    method: 'post',
    path: '/reset-password',
    summary: 'Choose a new password, which ends every login of the account',
    access: 'anyone',
    body: z.object({ token: reference, password: newPasswordField }),
    async handle({ platform, body, clientAddress }) {
      await spendAttempt(platform, LIMITS.tokenByAddress, clientAddress);
      await resetPassword(platform, body.token, body.password);
    },
  }),
  route({
    method: 'post',
    path: '/tokens/check',
    summary: "Whether a link's token still works, without using it up",
    access: 'anyone',
    body: z.object({ purpose: z.enum(['setup', 'register', 'reset-password']), token: z.string() }),
    response: z.object({ valid: z.boolean() }),
    handle: async ({ platform: { db }, body: { purpose, token } }) => ({
      valid: await (purpose === 'register'
        ? isInvited(db, token)
        : isTokenValid(db, purpose, token)),
    }),
  }),
];
