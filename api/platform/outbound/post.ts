import type { Config } from '../config.ts';
import { statusError } from './fetch-error.ts';
import { ask, type OpenOptions } from './open.ts';

/** Sends a body to an address that a user gave. It follows no redirect, and reads no answer. */
export async function postOutside(
  config: Config,
  url: URL,
  body: Buffer,
  options: Pick<OpenOptions, 'headers' | 'signal'>,
) {
  const response = await ask(config, url, options, body);
  response.destroy();
  if ((response.statusCode ?? 0) >= 300) throw statusError(url, response);
}
