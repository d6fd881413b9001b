import type { Config, Settings } from '../../api/platform/config.ts';
import { fault, ok, warning, type Finding } from './finding.ts';

export const isLoopback = (host: string) => /^(localhost|127\.[\d.]+|\[?::1\]?)$/.test(host);

const SET_ADDRESS = 'Set SITE_URL to the public address, such as https://radio.example.org.';

function checkSiteUrl({ siteUrl, host, trustedProxies }: Config, isSet: boolean) {
  const { protocol, hostname } = new URL(siteUrl);
  if (!isSet) {
    const text = `SITE_URL is not set, so feeds and mail link to ${siteUrl}.`;
    const hasVisitors = !isLoopback(host) || trustedProxies.length > 0;
    return hasVisitors ? fault(text, SET_ADDRESS) : warning(text, SET_ADDRESS);
  }
  if (hostname === '0.0.0.0')
    return fault('SITE_URL names 0.0.0.0, as only HOST may.', SET_ADDRESS);
  if (isLoopback(hostname)) {
    return warning(`Links to ${siteUrl} work only on this machine.`, SET_ADDRESS);
  }
  if (protocol === 'https:') return ok(`The public address is ${siteUrl}.`);
  return warning(
    'SITE_URL is plain http: passwords travel unencrypted, and browsers allow no installing, push or microphone.',
    'Put a proxy with a certificate in front, and start SITE_URL with https.',
  );
}

/** Valid settings that would still let a public site down. */
export function* checkAddresses(config: Config, settings: Settings): Iterable<Finding> {
  yield checkSiteUrl(config, Boolean(settings.SITE_URL));

  const { siteUrl, trustedProxies, rateLimits } = config;
  if (trustedProxies.length > 0) {
    yield ok(`Forwarded addresses are believed from ${trustedProxies.join(', ')}.`);
  } else if (siteUrl.startsWith('https:')) {
    yield warning(
      'https needs a proxy, but none is trusted: all visitors share its rate limits and count as one listener.',
      'Set TRUSTED_PROXIES to its address, or to "loopback" if it runs on this machine.',
    );
  }
  if (!rateLimits) yield warning('Nothing slows the guessing of passwords.', 'Unset RATE_LIMITS.');
}
