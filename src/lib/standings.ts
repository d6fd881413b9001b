// What each state is called, and the tone of its badge.
import type { Account, Episode, Program } from './api/types.ts';

export interface Standing {
  label: string;
  tone: 'success' | 'info' | 'warning' | 'error';
}

export const PROGRAM_KINDS: Record<Program['kind'], { label: string }> = {
  hosted: { label: 'Hosted here' },
  radio: { label: 'Radio' },
  podcast: { label: 'Hosted elsewhere' },
};

export const PROGRAM_STANDINGS: Record<Program['status'], Standing> = {
  active: { label: 'Active', tone: 'success' },
  pending: { label: 'Pending', tone: 'warning' },
  suspended: { label: 'Suspended', tone: 'error' },
};

export const EPISODE_STANDINGS: Record<Episode['status'], Standing> = {
  published: { label: 'Published', tone: 'success' },
  scheduled: { label: 'Scheduled', tone: 'info' },
  draft: { label: 'Draft', tone: 'warning' },
};

export const MEMBER_STANDINGS = {
  active: { label: 'Active', tone: 'success' },
  unverified: { label: 'Unconfirmed', tone: 'warning' },
  suspended: { label: 'Suspended', tone: 'error' },
} satisfies Record<string, Standing>;

export const REFRESH_OUTCOMES = {
  ok: { label: 'Up to date', tone: 'success' },
  partial: { label: 'With warnings', tone: 'warning' },
  failed: { label: 'Failing', tone: 'error' },
} satisfies Record<string, Standing>;

export const standingOfProgram = (program: Program & { is_owner_suspended?: boolean }): Standing =>
  program.is_owner_suspended && program.status === 'active'
    ? { label: 'Owner suspended', tone: 'error' }
    : PROGRAM_STANDINGS[program.status];

export function standingOfMember({ suspended, email_verified }: Account) {
  if (suspended) return MEMBER_STANDINGS.suspended;
  return MEMBER_STANDINGS[email_verified ? 'active' : 'unverified'];
}
