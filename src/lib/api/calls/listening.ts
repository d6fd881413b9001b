import type { Client } from '../client.ts';

export const listeningCalls = (_client: Client) => ({});
