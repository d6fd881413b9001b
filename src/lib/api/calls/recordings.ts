import type { Client } from '../client.ts';

export const recordingsCalls = (client: Client) => ({});
