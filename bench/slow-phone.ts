import type { Browser } from '@playwright/test';
import { median } from './timing.ts';

export const PHONE = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 3,
  isMobile: true,
  hasTouch: true,
};
const SLOW_LINK = {
  offline: false,
  latency: 400,
  downloadThroughput: 400_000 / 8,
  uploadThroughput: 400_000 / 8,
};

export const seconds = (ms: number) => (ms / 1000).toFixed(2);

/** A page with a cold cache, at 400 kb/s, 400 ms and 4x CPU slowdown. */
async function openSlowPhone(browser: Browser) {
  const page = await browser.newPage(PHONE);
  // A new context starts several processes, which would compete with the page for the CPU.
  await page.waitForTimeout(2500);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Network.enable');
  await devtools.send('Network.emulateNetworkConditions', SLOW_LINK);
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: 4 });
  return page;
}

/** The largest paint and the sum of all layout shifts, once the held-back pictures have come too. */
export async function timePaint(browser: Browser, url: string) {
  const page = await openSlowPhone(browser);
  await page.goto(url);
  await page.waitForFunction(() => !('holding' in document.documentElement.dataset));
  await page.waitForTimeout(2000);
  const painted = await page.evaluate(() => {
    function entriesOf(type: string) {
      const observer = new PerformanceObserver(() => undefined);
      observer.observe({ type, buffered: true });
      return observer.takeRecords();
    }
    const largest = entriesOf('largest-contentful-paint').at(-1);
    return {
      largestMs: largest.startTime,
      element: largest.element.localName,
      // The browser's own score leaves out shifts that follow input, and counts emulation as input.
      shift: entriesOf('layout-shift').reduce((sum, { value }) => sum + value, 0),
    };
  });
  await page.close();
  return painted;
}

/** Taps the first Play button, and gives the times from navigation to that tap and to sound. */
export async function timeFirstSound(browser: Browser, url: string, tapWhen: 'visible' | 'loaded') {
  const page = await openSlowPhone(browser);
  await page.addInitScript(() => {
    const when = (type: string) =>
      new Promise((resolve) => addEventListener(type, () => resolve(performance.now()), true));
    Reflect.set(window, 'times', Promise.all([when('click'), when('playing')]));
  });
  await page.goto(url, { waitUntil: tapWhen === 'loaded' ? 'load' : 'commit' });
  // Playwright's own tap injects a large script first, which the slowed CPU would charge to us.
  const point = await page.evaluate(async () => {
    const find = () => document.querySelector('button[aria-label^="Play"]');
    do await new Promise(requestAnimationFrame);
    while (!find());
    const { x, y, width, height } = find()?.getBoundingClientRect() ?? new DOMRect();
    return { x: x + width / 2, y: y + height / 2 };
  });
  await page.touchscreen.tap(point.x, point.y);

  const [tapMs, soundMs] = await page.evaluate(() => Reflect.get(window, 'times'));
  await page.close();
  return { tapMs, soundMs };
}

export async function reportFirstSound(browser: Browser, url: string) {
  for (const tapWhen of ['visible', 'loaded'] as const) {
    const runs = [];
    for (let run = 0; run < 7; run += 1) runs.push(await timeFirstSound(browser, url, tapWhen));
    const sounds = runs.map(({ soundMs }) => soundMs);
    console.log(
      `  Tapped once ${tapWhen === 'loaded' ? 'the page has loaded' : 'the button shows'}` +
        ` (${seconds(median(runs.map(({ tapMs }) => tapMs)))} s): sound at ${seconds(median(sounds))} s,` +
        ` median of ${runs.length}, from ${seconds(Math.min(...sounds))} to ${seconds(Math.max(...sounds))}`,
    );
  }
}
