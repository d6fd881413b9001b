import { members, row } from './row.ts';

export const analytics = [row('GET /api/analytics/summary', members())];
