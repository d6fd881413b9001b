import { expect, test } from 'vitest';
import { withLanAddress } from './lan.ts';

const lo = [{ family: 'IPv4', address: '127.0.0.1', internal: true }];
const external = (address, family = 'IPv4') => ({ family, address, internal: false });

test('--lan gives the address that a phone on the same network can open', () => {
  const interfaces = {
    lo,
    docker0: [external('198.51.100.1')],
    'vEthernet (WSL)': [external('198.51.100.2')],
    wlan0: [external('2001:db8::1', 'IPv6'), external('192.0.2.7')],
  };
  expect(withLanAddress({ PORT: '5000' }, interfaces)).toEqual({
    PORT: '5000',
    HOST: '0.0.0.0',
    SITE_URL: 'http://192.0.2.7:5000',
  });
});

test('a VPN will do when there is nothing else', () => {
  const { SITE_URL } = withLanAddress({}, { lo, wg0: [external('198.51.100.1')] });
  expect(SITE_URL).toBe('http://198.51.100.1:4321');
});

test('with no network it says so', () => {
  expect(() => withLanAddress({}, { lo })).toThrow(
    '--lan found no network. Join one, or start without it.',
  );
});
