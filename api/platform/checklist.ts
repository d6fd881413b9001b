// A list of things to get right, each with its fix.
import { isIP } from 'node:net';
import { z } from '@hono/zod-openapi';
import { isPublicAddress } from './outbound/guard.ts';
import { quote } from './quote.ts';

export const checkSchema = z
  .object({
    id: z.string(),
    title: z.string(),
    state: z.enum(['passed', 'warning', 'failed', 'todo']),
    advice: z.string().nullable().describe('What to do about it.'),
  })
  .openapi('Check');

export type Check = z.infer<typeof checkSchema>;

export const passed = (id: string, title: string): Check => ({
  id,
  title,
  state: 'passed',
  advice: null,
});

const unmet =
  (state: Check['state']) =>
  (id: string, title: string, advice: string): Check => ({ id, title, state, advice });

export const failed = unmet('failed');
export const warning = unmet('warning');
export const todo = unmet('todo');

/** For a title that is the same in every state: the check passes unless it has advice to give. */
export function check(
  id: string,
  title: string,
  advice: Partial<Record<'failed' | 'warning', string | false>>,
): Check {
  if (advice.failed) return failed(id, title, advice.failed);
  return advice.warning ? warning(id, title, advice.warning) : passed(id, title);
}

export const inWords = ({ title, advice }: Check) => [title, advice].join('. ');

/** Quotes the first few, and counts the rest. */
export function nameSome(titles: string[], limit: number): string {
  const names = titles.slice(0, limit).map(quote);
  if (titles.length > limit) names.push(`${titles.length - limit} more`);
  return new Intl.ListFormat('en').format(names);
}

const LOCAL_NAME = /^[^.]+$|\.(localhost|local|lan|home|internal|test|home\.arpa)$/;

/** Whether the world can reach the site, as far as its address tells. */
export function isPublicHttps(siteUrl: string): boolean {
  const { protocol, hostname } = new URL(siteUrl);
  const host = hostname.replace(/^\[|\]$/g, '');
  return protocol === 'https:' && (isIP(host) ? isPublicAddress(host) : !LOCAL_NAME.test(host));
}
