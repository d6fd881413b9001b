import { existsSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { createProgram } from '../support/api-content.ts';
import { LAUNCH_OPTIONS, UNTRUSTED_HOST } from '../support/browser.ts';
import { follow } from '../support/notifications.ts';
import { openPushService } from '../support/push-service.ts';
import { expectWorker, test } from './app-fixtures.ts';
import { expect, actAs, audioState, press, publish } from './fixtures.ts';

const SETTINGS = '/settings/notifications';
const NO_NOTIFICATIONS = 'This browser has no notifications. Install a whole Chromium.';

// The headless shell has no notifications, so a whole Chromium beside it is used instead.
const wholeChromium = LAUNCH_OPTIONS.executablePath?.replace(/-headless-shell$/, '');
if (!wholeChromium) test.use({ channel: 'chromium' });
else if (existsSync(wholeChromium))
  test.use({ launchOptions: { ...LAUNCH_OPTIONS, executablePath: wholeChromium } });

/** Chromium subscribes only at Google's service, so this one step has a stand-in. */
function subscribeLocally(json) {
  const held = () =>
    localStorage.testKey && {
      endpoint: json.endpoint,
      options: { applicationServerKey: new Uint8Array(JSON.parse(localStorage.testKey)).buffer },
      toJSON: () => json,
      unsubscribe: async () => delete localStorage.testKey,
    };
  PushManager.prototype.getSubscription = async () => held() ?? null;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.testKey = JSON.stringify([...applicationServerKey]);
    return held();
  };
}

async function deliver(page: Page, message: object) {
  const cdp = await page.context().newCDPSession(page);
  const updated = new Promise((resolve) =>
    cdp.on('ServiceWorker.workerRegistrationUpdated', resolve),
  );
  await cdp.send('ServiceWorker.enable');
  const [{ registrationId, scopeURL }] = (await updated).registrations;
  const push = { origin: new URL(scopeURL).origin, registrationId, data: JSON.stringify(message) };
  await cdp.send('ServiceWorker.deliverPushMessage', push);
}

const shown = (page: Page) =>
  page.evaluate(async () => {
    const notifications = await (await navigator.serviceWorker.ready).getNotifications();
    return notifications.map(({ title, body }) => `${title} | ${body}`);
  });

test('a member opts in, is told of an episode, opens it while listening, and signs out @slow', async ({
  station,
  context,
  page,
  member,
}) => {
  const service = await openPushService((await member.get('/api/push')).body.public_key);
  const device = service.addDevice();
  const creator = await station.addMember();
  const program = await createProgram(creator);
  const playing = await publish(creator, { seconds: 60, program_id: program.id });
  await follow(member, 'program', program);
  await context.addInitScript(subscribeLocally, device.subscription);
  await context.grantPermissions(['notifications']);
  await actAs(page, member);
  await page.goto(SETTINGS);
  const permission = await page.evaluate(() => Notification.permission);
  if (permission === 'denied' && !process.env.CI) {
    console.warn(`The push test is skipped. ${NO_NOTIFICATIONS}`);
    test.skip(true, NO_NOTIFICATIONS);
  }
  expect(permission, NO_NOTIFICATIONS).toBe('granted');
  await press(page, 'Turn on');
  await expect(page.getByText('Push is on for this device')).toBeVisible();
  await page.goto(`/episodes/${playing.id}`);
  await expectWorker(page);
  await press(page, /^Play/);
  await expect.poll(async () => (await audioState(page)).seconds).toBeGreaterThan(0);

  const { id } = await publish(creator, { seconds: 2, title: 'Second', program_id: program.id });
  await expect.poll(() => device.received).toHaveLength(1);
  service.close();
  await deliver(page, device.received[0].message);
  await deliver(page, device.received[0].message);
  await expect.poll(() => shown(page)).toEqual(['Night Shift | New episode: Second']);

  await context.serviceWorkers()[0].evaluate(async () => {
    const [notification] = await self.registration.getNotifications();
    const tap = new NotificationEvent('notificationclick', { notification });
    // Only a real tap may keep the worker alive or focus a window.
    tap.waitUntil = (work) => void work.catch(() => undefined);
    self.dispatchEvent(tap);
  });
  await expect(page).toHaveURL(`/episodes/${id}`);
  expect((await audioState(page)).paused).toBe(false);

  await deliver(page, device.received[0].message);
  await page.getByLabel('Account').click();
  await press(page, 'Sign out');
  await expect(page).toHaveURL('/login');
  await expect.poll(() => page.evaluate(() => localStorage.testKey)).toBeUndefined();
  await expect.poll(() => shown(page)).toEqual([]);
});

test.describe('where push cannot work', () => {
  test.use({ serviceWorkers: 'block' });

  test('the settings say why', async ({ station, context, page, member }) => {
    await actAs(page, member);
    for (const [change, words] of [
      [`Object.defineProperty(Notification, 'permission', { value: 'denied' })`, 'are blocked'],
      ['delete window.PushManager', 'This browser has no push.'],
      [
        `Object.defineProperty(navigator, 'userAgent', { value: 'iPhone Safari' })`,
        'only from the Home Screen',
      ],
    ]) {
      await page.addInitScript(change);
      await page.goto(SETTINGS);
      await expect(page.getByText(words)).toBeVisible();
      await expect(page.getByRole('button', { name: 'Turn on' })).toBeHidden();
    }
    await context.addCookies([
      { name: 'auth-token', value: member.token, domain: UNTRUSTED_HOST, path: '/' },
    ]);
    await page.goto(`http://${UNTRUSTED_HOST}:${station.port}${SETTINGS}`);
    await expect(page.getByText('only on https')).toBeVisible();
  });
});
