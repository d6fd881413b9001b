import type { SampleMember } from './types.ts';

export const PASSWORD = 'skywave-demo';

export const ADMIN: SampleMember = { handle: 'admin', name: 'Sample Admin' };

export const CREATORS = {
  mara: { handle: 'mara', name: 'Mara Sample' },
  otis: { handle: 'otis', name: 'Otis Placeholder' },
  ines: { handle: 'ines', name: 'Inês Example' },
  hanako: { handle: 'hanako', name: '見本 花子（サンプル）' },
} satisfies Record<string, SampleMember>;

export const emailOf = ({ handle }: SampleMember) => `${handle}@example.org`;
