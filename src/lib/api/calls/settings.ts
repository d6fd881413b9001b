import type { Client } from '../client.ts';

export const settingsCalls = (_: Client) => ({});
