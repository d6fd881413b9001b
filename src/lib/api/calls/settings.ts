import type { AddressChange } from '../../../../api/accounts/index.ts';
import type { DeletionPlan } from '../../../../api/personal-data/index.ts';
import type { Client } from '../client.ts';
import type { Account } from '../types.ts';

export type { DeletionPlan };

type LinkOwner = Pick<Account, 'user_id'>;

export const settingsCalls = ({ get, post, delete: remove }: Client) => ({
  updateProfile: (fields: object) => post<Account>('/user/update', fields),
  changePassword: (fields: object) => post('/user/password/update', fields),
  logOutEverywhere: (fields: object) => post('/logout/everywhere', fields),
  addressChange: () => get<AddressChange>('/user/address-change'),
  requestAddress: (fields: object) => post<AddressChange>('/user/address-change', fields),
  cancelAddress: () => remove('/user/address-change'),
  checkAddressLink: (token: string) => post<LinkOwner>('/confirm-address/check', { token }),
  confirmAddress: (token: string) => post<LinkOwner>('/confirm-address', { token }),
  deletionPlan: () => get<DeletionPlan>('/user/deletion'),
  deleteAccount: (fields: object) => post('/user/delete', fields),
});
