import type { Client } from '../client.ts';

export const moveOutCalls = (_: Client) => ({});
