import type { Client } from '../client.ts';

export const postsCalls = (_: Client) => ({});
