import type { Client } from '../client.ts';

export const operationsCalls = (_client: Client) => ({});
