import type { Client } from '../client.ts';

export const teamsCalls = (client: Client) => ({});
