import { networkInterfaces } from 'node:os';
import type { Config } from '../../platform/config.ts';
import type { Address } from './lease.ts';

const isEverywhere = (host: string) => host === '0.0.0.0' || host === '::';

function firstNetworkAddress() {
  const addresses = Object.values(networkInterfaces()).flatMap((each) => each ?? []);
  const found = addresses.find(({ family, internal }) => family === 'IPv4' && !internal);
  return found?.address ?? '127.0.0.1';
}

/** Where the site's other processes can reach this one. */
export function ownAddress(config: Config, encoderPort: number | undefined): Address {
  const host = isEverywhere(config.host) ? firstNetworkAddress() : config.host;
  const url =
    config.internalUrl ?? `http://${host.includes(':') ? `[${host}]` : host}:${config.port}`;
  const urlHost = new URL(url).hostname.replace(/^\[|\]$/g, '');
  return {
    url,
    encoder_host: isEverywhere(config.live.host) ? urlHost : config.live.host,
    encoder_port: encoderPort ?? null,
  };
}
