import { join } from 'node:path';
import { prepareFirstAdmin } from '../api/accounts/index.ts';
import type { Config } from '../api/platform/config.ts';
import type { Backend } from './backend.ts';

/** What the operator needs to know, printed once the site answers. */
export async function composeBanner(
  config: Config,
  backend?: Backend,
  liveNote?: string,
): Promise<string> {
  const lines = [`Skywave is ready at ${config.siteUrl}`];
  if (config.host === '0.0.0.0' && !config.siteUrl.includes('//localhost')) {
    lines.push('Phones and other devices on this network can open that address.');
  }
  if (!backend) lines.push(`It uses the API at ${config.apiUrl ?? ''}`);
  else {
    lines.push(`Data is kept in ${config.dataDir}`);
    if (liveNote) lines.push(liveNote);
    if (!config.smtpUrl) {
      lines.push(
        `SMTP_URL is not set: mail is saved in ${join(config.dataDir, 'outbox')}, and its links appear here.`,
      );
    }
    const setupLink = await prepareFirstAdmin(backend.platform);
    if (setupLink) lines.push('', 'Open this link to set up your site:', setupLink);
  }
  return `\n${lines.map((line) => `  ${line}`.trimEnd()).join('\n')}\n`;
}
