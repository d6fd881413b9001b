import type { Client } from '../client.ts';

export const transcriptsCalls = (_: Client) => ({});
