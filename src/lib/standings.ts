import type { Account, Program } from './api/types.ts';

export const PROGRAM_STANDINGS = {
  active: { label: 'Active', tone: 'success' },
  pending: { label: 'Pending', tone: 'warning' },
  suspended: { label: 'Suspended', tone: 'error' },
};

export const MEMBER_STANDINGS = {
  active: { label: 'Active', tone: 'success' },
  unverified: { label: 'Unconfirmed', tone: 'warning' },
  suspended: { label: 'Suspended', tone: 'error' },
};

export const REFRESH_OUTCOMES = {
  ok: { label: 'Up to date', tone: 'success' },
  partial: { label: 'With warnings', tone: 'warning' },
  failed: { label: 'Failing', tone: 'error' },
};

export const standingOfProgram = (program: Program & { is_owner_suspended?: boolean }) =>
  program.is_owner_suspended && program.status === 'active'
    ? { label: 'Owner suspended', tone: 'error' }
    : PROGRAM_STANDINGS[program.status];

export function standingOfMember({ suspended, email_verified }: Account) {
  if (suspended) return MEMBER_STANDINGS.suspended;
  return MEMBER_STANDINGS[email_verified ? 'active' : 'unverified'];
}
