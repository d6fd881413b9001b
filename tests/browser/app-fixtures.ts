// For tests of the service worker, which every other test blocks.
import { rmSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { ADMIN, startServer, type Server } from '../support/server.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';
import { expect, test as base } from './fixtures.ts';

type Station = Server & { halt(): Promise<void>; restart(main?: string): Promise<void> };

/** `station` is a server of the test's own, which it may halt and restart. Members are its own. */
export const test = base.extend<{ station: Station; stationSettings: object }>({
  serviceWorkers: 'allow',
  stationSettings: [{}, { option: true }],
  async station({ stationSettings }, use) {
    const settings = { ...ADMIN, ...stationSettings, DATA_DIR: temporaryFolder('station') };
    const first = await startServer(settings);
    let running: Server | undefined = first;
    async function halt() {
      await running?.stop('SIGKILL');
      running = undefined;
    }
    async function restart(main?: string) {
      await halt();
      running = await startServer({ ...settings, PORT: String(first.port) }, [], main);
    }
    await use({ ...first, halt, restart });
    await halt();
    rmSync(settings.DATA_DIR, { recursive: true, force: true });
  },
  baseURL: ({ station }, use) => use(station.origin),
  member: async ({ station }, use) => use(await station.addMember()),
});

/** Passes once the lazily loaded app has started, which it shows by painting the system's bar. */
export const expectApp = (page: Page) =>
  expect(page.locator('[name=theme-color]').first()).toHaveAttribute('content', /^rgb/);

/** Passes once the worker has stored the shell and answers for this page. */
export async function expectWorker(page: Page) {
  await expect
    .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state), { intervals: [50] })
    .toBe('activated');
}
