import type { Api } from '../api/calls.ts';
import type { Program } from '../api/types.ts';
import { allOf } from './paging.ts';

export const ownPrograms = (api: Api) => allOf(api.programs.ofMember);

export const asOption = ({ id, title }: Program) => ({ value: id, label: title });

/** The member's programs that take uploads, which one that mirrors a feed does not. */
export const uploadOptions = async (api: Api) =>
  (await ownPrograms(api)).filter(({ kind }) => kind !== 'podcast').map(asOption);
