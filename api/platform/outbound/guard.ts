// Keeps addresses that users give away from this machine and its network.
import { lookup, type LookupAddress } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { FetchError } from './fetch-error.ts';

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6));
}

const refused = (message: string) => new FetchError(message, { isLasting: true });

const notPublic = (host: string) =>
  refused(`${host} is not a public address. To fetch from it, name it in FETCH_HOSTS.`);

/** Refuses what can be told without a look-up. */
export function requireAllowed(url: URL, fetchHosts: string[] | undefined) {
  if (url.protocol !== 'http:' && url.protocol !== 'https:') {
    throw refused('Only http and https addresses can be fetched.');
  }
  const host = url.hostname.replace(/^\[|\]$/g, '');
  if (!fetchHosts) {
    if (isIP(host) && !isPublicAddress(host)) throw notPublic(host);
  } else if (!fetchHosts.includes(host) && !fetchHosts.includes(url.host)) {
    throw refused(`${host} is not among the hosts that this site may fetch from (FETCH_HOSTS).`);
  }
}

type Resolve = (
  host: string,
  options: { all: true },
  answer: (error: NodeJS.ErrnoException | null, addresses: LookupAddress[]) => void,
) => void;

/** The socket connects to the very addresses that were checked, so a name cannot change between. */
export const publicLookup =
  (resolve: Resolve = lookup): LookupFunction =>
  (host, options, answer) =>
    resolve(host, { ...options, all: true }, (error, found) => {
      if (error) return answer(error, []);
      const addresses = found.filter(({ address }) => isPublicAddress(address));
      const [first] = addresses;
      if (!first) answer(notPublic(host), []);
      else if (options.all) answer(null, addresses);
      else answer(null, first.address, first.family);
    });
