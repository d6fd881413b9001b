import type { Client } from '../client.ts';

export const notificationsCalls = (_: Client) => ({});
