import { expect, test } from 'vitest';
import { parseConfig } from '../api/platform/config.ts';
import { serveOnLoopback } from '../tests/support/api-server.ts';
import { openSite } from '../tests/support/api.ts';
import { openLive } from './open-live.ts';

async function openWithPortTaken() {
  const { port } = new URL(await serveOnLoopback(() => undefined));
  const site = await openSite({ LIVE_HOST: '127.0.0.1', LIVE_PORT: port });
  const fault = `Skywave cannot listen for encoders on 127.0.0.1:${port}. Another program has that port: choose another LIVE_PORT.`;
  return { site, fault };
}

test('a LIVE_PORT that is taken stops the start', async () => {
  const { site, fault } = await openWithPortTaken();
  await expect(openLive(site)).rejects.toThrow(fault);
});

test('the default port being taken stops only encoders', async () => {
  const { site, fault } = await openWithPortTaken();
  // The real default may be in use on this machine, so the test's port stands in for it.
  site.config.live.isPortChosen = parseConfig({}).live.isPortChosen;
  expect(await openLive(site)).toBe(`${fault} All else works, the browser studio included.`);
});
