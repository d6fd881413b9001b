import type { Client } from '../client.ts';
import type { Account, HandleCheck, Login, StorageUse, User } from '../types.ts';

export const accountCalls = ({ get, post }: Client) => ({
  current: () => get<Account>('/user'),
  setUp: (fields: object) => post<Login>('/setup', fields),
  register: (fields: object) => post<Account>('/register', fields),
  logIn: (fields: object) => post<Login>('/login', fields),
  logOut: () => post('/logout'),
  checkHandle: (user_id: string) => get<HandleCheck>('/users/check-userid', { user_id }),
  checkToken: async (purpose: 'setup' | 'register' | 'reset-password', token = '') =>
    (await post<{ valid: boolean }>('/tokens/check', { purpose, token })).valid,
  verifyEmail: (proof: { token?: string; code?: string }) => post<User>('/verify-email', proof),
  resendVerification: (next: string) => post('/resend-verification-email', { next }),
  forgotPassword: (fields: object) => post('/forgot-password', fields),
  resetPassword: (fields: object) => post('/reset-password', fields),
  storage: () => get<StorageUse>('/user/storage'),
});
