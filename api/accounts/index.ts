import type { Feature } from '../platform/http/route.ts';
import { mailedLinkRoutes } from './mailed-link-routes.ts';
import { sendPasswordReset } from './password-reset.ts';
import { sessionRoutes } from './session-routes.ts';
import { sweepExpired } from './tokens.ts';
import { userRoutes } from './user-routes.ts';
import { sendVerification } from './verification.ts';

export const accounts: Feature = {
  name: 'Accounts',
  routes: [...sessionRoutes, ...mailedLinkRoutes, ...userRoutes],
  jobs: [sendVerification, sendPasswordReset, sweepExpired],
};

export { accountSchema, presentAccount, presentUser, userSchema } from './schemas.ts';
export type { Account, HandleCheck, Login, User } from './schemas.ts';
export { authenticate, endAllSessions } from './sessions.ts';
export { prepareFirstAdmin } from './setup.ts';
export { requireNamedMember, requirePublicUser, requireUser, usersById } from './users.ts';
