import type { Client } from '../client.ts';

export const searchCalls = (_: Client) => ({});
