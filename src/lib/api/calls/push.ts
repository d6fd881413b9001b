import type { PushState } from '../../../../api/push/index.ts';
import type { Client } from '../client.ts';

export type { PushState };

export const pushCalls = ({ get, post, delete: remove }: Client) => ({
  state: () => get<PushState>('/push'),
  subscribe: (subscription: object) => post('/push', subscription),
  unsubscribe: () => remove('/push'),
});
