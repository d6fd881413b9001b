import type { MoveIn, MoveInPlan } from '../../../../api/move-in/index.ts';
import { segment, type Client } from '../client.ts';

export type { MoveIn, MoveInPlan };

const at = (programId: string, step = '') => `/programs/${segment(programId)}/move-in${step}`;

export const moveInCalls = ({ get, post, delete: remove }: Client) => ({
  get: (programId: string) => get<MoveIn>(at(programId)),
  plan: (programId: string) => get<MoveInPlan>(at(programId, '/plan')),
  start: (programId: string) => post<MoveIn>(at(programId)),
  cancel: (programId: string) => remove(at(programId)),
  retry: (programId: string, episode_id?: string) =>
    post<MoveIn>(at(programId, '/retry'), { episode_id }),
  compare: (programId: string) => post<MoveIn>(at(programId, '/comparison')),
  checkRedirect: (programId: string) => post<MoveIn>(at(programId, '/redirect-check')),
  cutOver: (programId: string, accept_incomplete: boolean) =>
    post<MoveIn>(at(programId, '/cut-over'), { accept_incomplete }),
});
