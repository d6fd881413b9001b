import type { Comparison, MoveOut } from '../../../../api/move-out/index.ts';
import { segment, type Client } from '../client.ts';

export type { Comparison, MoveOut };

const moveOut = (programId: string) => `/programs/${segment(programId)}/move-out`;

export const moveOutCalls = ({ get, post, delete: remove }: Client) => ({
  get: (programId: string) => get<MoveOut>(moveOut(programId)),
  compare: (programId: string, fields: object) =>
    post<Comparison>(`${moveOut(programId)}/compare`, fields),
  redirect: (programId: string, fields: object) => post<MoveOut>(moveOut(programId), fields),
  undo: (programId: string) => remove(moveOut(programId)),
});
