import type { Client } from '../client.ts';

export const processingCalls = (_client: Client) => ({});
