import type { Client } from '../client.ts';

export const timelineCalls = (_: Client) => ({});
