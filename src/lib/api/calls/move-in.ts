import type { Client } from '../client.ts';

export const moveInCalls = (_: Client) => ({});
