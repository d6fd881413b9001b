import type { Embed } from '../../../../api/embeds/index.ts';
import type { Client } from '../client.ts';

export const embedsCalls = ({ get }: Client) => ({
  describe: (url: string) => get<Embed>('/oembed', { url }),
});
