import type { Client } from '../client.ts';

export const dashboardCalls = (_client: Client) => ({});
