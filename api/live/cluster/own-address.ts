import type { Config } from '../../platform/config.ts';
import { hostAndPort, lanAddress } from '../../platform/network.ts';
import type { Address } from './lease.ts';

const isEverywhere = (host: string) => host === '0.0.0.0' || host === '::';

/** Where the site's other processes can reach this one. */
export function ownAddress(config: Config, encoderPort: number | undefined): Address {
  const host = isEverywhere(config.host) ? (lanAddress() ?? '127.0.0.1') : config.host;
  const url = config.internalUrl ?? `http://${hostAndPort(host, config.port)}`;
  const urlHost = new URL(url).hostname.replace(/^\[|\]$/g, '');
  return {
    url,
    encoder_host: isEverywhere(config.live.host) ? urlHost : config.live.host,
    encoder_port: encoderPort ?? null,
  };
}
