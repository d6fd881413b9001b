import type { Client } from '../client.ts';

export const chaptersCalls = (_client: Client) => ({});
