import type { Client } from '../client.ts';

export const scheduleCalls = (client: Client) => ({});
