import { z } from '@hono/zod-openapi';
import { setAuthCookie, setCsrfCookie } from '../platform/http/credentials.ts';
import { flag, line, reference } from '../platform/http/fields.ts';
import { route } from '../platform/http/route.ts';
import { spendAttempt } from '../platform/rate-limits.ts';
import { LIMITS } from './limits.ts';
import { register } from './registration.ts';
import {
  accountSchema,
  emailField,
  loginSchema,
  nextField,
  passwordField,
  presentAccount,
  registrationSchema,
} from './schemas.ts';
import { logIn, logOut } from './sessions.ts';
import { completeSetup } from './setup.ts';
import { requireUser } from './users.ts';

export const sessionRoutes = [
  route({
    method: 'get',
    path: '/csrf-cookie',
    summary: 'Set the XSRF-TOKEN cookie',
    access: 'anyone',
    handle: ({ platform, http }) => setCsrfCookie(http, platform.config),
  }),
  route({
    method: 'post',
    path: '/setup',
    summary: 'Create the first admin and name the site, with the token of the set-up link',
    access: 'anyone',
    csrfForGuests: true,
    body: registrationSchema.extend({
      token: reference,
      site_name: line(60),
      programs_need_approval: flag.default(false),
    }),
    status: 201,
    response: loginSchema,
    async handle({ platform, body, clientAddress, http }) {
      await spendAttempt(platform, LIMITS.tokenByAddress, clientAddress);
      const login = await completeSetup(platform, body);
      setAuthCookie(http, platform.config, login.token);
      return login;
    },
  }),
  route({
    method: 'post',
    path: '/register',
    summary: 'Create an account',
    access: 'anyone',
    csrfForGuests: true,
    body: registrationSchema.extend({
      invitation: reference
        .optional()
        .describe("While registration is closed: the token of an admin's or a team's link."),
      next: nextField,
    }),
    status: 201,
    response: accountSchema,
    async handle({ platform, body, clientAddress }) {
      await spendAttempt(platform, LIMITS.registerByAddress, clientAddress);
      return presentAccount(await register(platform, body));
    },
  }),
  route({
    method: 'post',
    path: '/login',
    summary: 'Sign in',
    access: 'anyone',
    csrfForGuests: true,
    body: z.object({ email: emailField, password: passwordField }),
    response: loginSchema,
    async handle({ platform, body, clientAddress, http }) {
      const login = await logIn(platform, body, clientAddress);
      setAuthCookie(http, platform.config, login.token);
      return login;
    },
  }),
  route({
    method: 'post',
    path: '/logout',
    summary: 'End this login',
    rateLimit: false,
    access: 'anyone',
    async handle({ platform, viewer, http }) {
      if (viewer) await logOut(platform.db, viewer);
      setAuthCookie(http, platform.config, null);
    },
  }),
  route({
    method: 'get',
    path: '/user',
    summary: 'The signed-in member',
    access: 'member',
    response: accountSchema,
    handle: async ({ platform, viewer }) =>
      presentAccount(await requireUser(platform.db, viewer.id)),
  }),
];
