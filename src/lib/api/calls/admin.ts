import type { Client } from '../client.ts';

export const adminCalls = (_client: Client) => ({});
