import { subscriptionAt } from '../push-service.ts';
import { members, row } from './row.ts';

export const push = [
  row('GET /api/push', members()),
  row('POST /api/push', members(204), () => ({
    body: subscriptionAt('http://127.0.0.1:1/device'),
  })),
  row('DELETE /api/push', members(204)),
];
