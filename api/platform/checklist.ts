// A list of things to get right, each with its fix.
import { isIP } from 'node:net';
import { z } from '@hono/zod-openapi';
import { isPublicAddress } from './outbound/guard.ts';

export const checkSchema = z
  .object({
    id: z.string(),
    title: z.string(),
    state: z.enum(['passed', 'warning', 'failed', 'todo']),
    advice: z.string().nullable().describe('What to do about it.'),
  })
  .openapi('Check');

export type Check = z.infer<typeof checkSchema>;

const LOCAL_NAME = /^[^.]+$|\.(localhost|local|lan|home|internal|test|home\.arpa)$/;

/** Whether the world can reach the site, as far as its address tells. */
export function isPublicHttps(siteUrl: string): boolean {
  const { protocol, hostname } = new URL(siteUrl);
  const host = hostname.replace(/^\[|\]$/g, '');
  return protocol === 'https:' && (isIP(host) ? isPublicAddress(host) : !LOCAL_NAME.test(host));
}
