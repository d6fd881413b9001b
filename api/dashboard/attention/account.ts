import { storageUse } from '../../media/index.ts';
import { describeBytes } from '../../platform/units.ts';
import type { Source } from './source.ts';

const NEARLY_FULL = 0.9;

export const unconfirmedAddress: Source = (_, viewer) => {
  if (viewer.verified) return [];
  return [
    {
      kind: 'unconfirmed-address',
      tone: 'warning',
      title: 'Your e-mail address is not confirmed',
      detail: 'Publishing, posting and commenting need a confirmed address.',
      fix: { label: 'Confirm it', path: '/verify-notice' },
    },
  ];
};

export const fullStorage: Source = async (platform, viewer) => {
  const { used_bytes: used, quota_bytes: quota } = await storageUse(platform, viewer);
  if (!quota || used < quota * NEARLY_FULL) return [];
  return [
    {
      kind: 'storage',
      tone: 'warning',
      title: used < quota ? 'Your storage is nearly full' : 'Your storage is full',
      detail: `Your audio takes ${describeBytes(used)} of ${describeBytes(quota)}. Delete episodes, or ask the admin for more room.`,
      fix: { label: 'Choose episodes', path: '/dashboard/episodes?order=asc' },
    },
  ];
};
