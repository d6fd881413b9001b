import type { Client } from '../client.ts';

export const feedsCalls = (_: Client) => ({});
