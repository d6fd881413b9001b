import type { Client } from '../client.ts';

export const pushCalls = (_client: Client) => ({});
