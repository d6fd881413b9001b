import type { Client } from '../client.ts';

export const liveCalls = (client: Client) => ({});
