import {
  test as base,
  expect,
  type BrowserContext,
  type Locator,
  type Page,
} from '@playwright/test';
import { createEpisode } from '../support/api-content.ts';
import { mp3File } from '../support/audio.ts';
import { openFlakyLink } from '../support/flaky-link.ts';
import { ADMIN, startServer, type Server } from '../support/server.ts';

export { expect };

export type Member = Awaited<ReturnType<Server['addMember']>>;

const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

/** React's notice that an island was unmounted, by a navigation, before it had hydrated. */
const LEFT_WHILE_HYDRATING = 'React error #424';

/** Script errors and policy violations, which fail a test. Refused requests are part of life. */
function watchErrors(context: BrowserContext) {
  const errors: string[] = [];
  context.on('weberror', (error) => errors.push(error.error().message));
  context.on('console', (message) => {
    if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
      errors.push(message.text());
  });
  return () => errors.filter((message) => !message.includes(LEFT_WHILE_HYDRATING));
}

export const test = base.extend<
  { member: Member; stranger: Page; link: Awaited<ReturnType<typeof openFlakyLink>> },
  { site: Server }
>({
  site: [
    async ({ browser }, use) => {
      const site = await startServer(ADMIN);
      await use(site);
      // Open pages would keep the server waiting for their connections.
      await Promise.all(browser.contexts().map((context) => context.close()));
      await site.stop();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ site }, use) => use(site.origin),
  member: async ({ site }, use) => use(await site.addMember()),
  async link({ site }, use) {
    const link = await openFlakyLink(site.port);
    await use(link);
    link.close();
  },

  async context({ context }, use) {
    const errors = watchErrors(context);
    await use(context);
    expect(errors()).toEqual([]);
  },

  /** Someone else, on a phone of their own. */
  async stranger({ browser }, use) {
    const context = await browser.newContext({ ...PHONE, serviceWorkers: 'block' });
    const errors = watchErrors(context);
    await use(await context.newPage());
    await context.close();
    expect(errors()).toEqual([]);
  },
});

export const actAs = (page: Page, { token }: Pick<Member, 'token'>) =>
  page
    .context()
    .addCookies([
      { name: 'auth-token', value: token, domain: '127.0.0.1', path: '/', httpOnly: true },
    ]);

export const publish = async (
  member: Member,
  { seconds = 120, ...fields }: Record<string, unknown> = {},
) => createEpisode(member, { audio: await mp3File({ seconds: Number(seconds) }), ...fields });

export const fileOf = (name: string, buffer: Buffer) => ({
  name,
  buffer,
  mimeType: 'application/octet-stream',
});

export async function fillIn(page: Page, fields: Record<string, string>) {
  for (const [label, value] of Object.entries(fields))
    await page.getByLabel(label, { exact: true }).fill(value);
}

export const press = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true }).first().click();

/** From the menu of a table's row. */
export async function pickAction(page: Page, row: string, action: string) {
  await press(page, `Actions for ${row}`);
  await page.getByRole('menuitem', { name: action, exact: true }).click();
}

/** Waits for it while running its page's timers ahead. Call `page.clock.install()` first. */
export async function hurryUntilVisible(locator: Locator) {
  await expect(async () => {
    await locator.page().clock.fastForward(2000);
    await expect(locator).toBeVisible({ timeout: 300 });
  }).toPass({ intervals: [0], timeout: 30_000 });
}

export const audioState = (page: Page) =>
  page.locator('#audio').evaluate((audio: HTMLAudioElement) => ({
    seconds: audio.currentTime,
    paused: audio.paused,
    speed: audio.playbackRate,
    volume: audio.volume,
    muted: audio.muted,
  }));

export const position = async (page: Page) => (await audioState(page)).seconds;

/** Passes once the audio has really moved on, at or past the given second. */
export async function expectSound(page: Page, fromSeconds = 0) {
  await expect.poll(() => position(page)).toBeGreaterThanOrEqual(fromSeconds);
  const start = await position(page);
  await expect.poll(() => position(page), { intervals: [100] }).toBeGreaterThan(start + 0.2);
}
