import type { Client } from '../client.ts';

export const analyticsCalls = (_client: Client) => ({});
