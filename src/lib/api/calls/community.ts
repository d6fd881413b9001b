import type { Client } from '../client.ts';

export const communityCalls = (_: Client) => ({});
