import type { Client } from '../client.ts';

export const podcastsCalls = (_: Client) => ({});
