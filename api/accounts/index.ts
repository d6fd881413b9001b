import type { Feature } from '../platform/http/route.ts';
import { sendAddressLink } from './address-change.ts';
import { mailedLinkRoutes } from './mailed-link-routes.ts';
import { sendNotice } from './notices.ts';
import { sendPasswordReset } from './password-reset.ts';
import { sessionRoutes } from './session-routes.ts';
import { settingsRoutes } from './settings-routes.ts';
import { sweepExpired } from './tokens.ts';
import { userRoutes } from './user-routes.ts';
import { sendVerification } from './verification.ts';

export const accounts: Feature = {
  name: 'Accounts',
  routes: [...sessionRoutes, ...mailedLinkRoutes, ...userRoutes, ...settingsRoutes],
  jobs: [sendVerification, sendPasswordReset, sendAddressLink, sendNotice, sweepExpired],
};

export { findAddressChange } from './address-change.ts';
export { isLastAdmin, requireAnotherAdmin } from './last-admin.ts';
export { sendNotice };
export { requireOwnPassword, requireSamePassword } from './own-password.ts';
export {
  accountSchema,
  passwordField,
  presentAccount,
  registrationSchema,
  userSchema,
} from './schemas.ts';
export type { Account, AddressChange, HandleCheck, Login, User, UserRow } from './schemas.ts';
export { createAdmin, recoverAdmin, type AdminGrant } from './server-admin.ts';
export { authenticate, endAllSessions } from './sessions.ts';
export { prepareFirstAdmin } from './setup.ts';
export { issueLink, issueToken } from './tokens.ts';
export {
  listedUsers,
  requireNamedMember,
  requirePublicUser,
  requireUser,
  usersById,
} from './users.ts';
