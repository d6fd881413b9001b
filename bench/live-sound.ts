import { chromium, type Browser } from '@playwright/test';
import { LAUNCH_OPTIONS } from '../tests/support/browser.ts';
import { ADMIN, startServer } from '../tests/support/server.ts';
import { goOnAir } from './listeners-source.ts';
import { reportFirstSound } from './slow-phone.ts';
import { median } from './timing.ts';

async function timeTapToSound(browser: Browser, url: string): Promise<number> {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    const when = (type: string) =>
      new Promise((resolve) => addEventListener(type, () => resolve(performance.now()), true));
    Reflect.set(window, 'times', Promise.all([when('click'), when('playing')]));
  });
  await page.goto(url);
  await page.locator('button[aria-label^="Play"]').first().click();
  const times = await page.waitForFunction(() => Reflect.get(window, 'times'));
  const [tapMs, soundMs] = await times.jsonValue();
  await page.close();
  return soundMs - tapMs;
}

export async function liveSound() {
  const browser = await chromium.launch(LAUNCH_OPTIONS);
  const site = await startServer(ADMIN);
  try {
    await goOnAir(await site.addMember());
    const url = `${site.origin}/live`;
    const waits = [];
    for (let run = 0; run < 7; run += 1) waits.push(await timeTapToSound(browser, url));
    const seconds = (ms: number) => (ms / 1000).toFixed(2);
    console.log(
      `  Unthrottled, tap to sound: ${seconds(median(waits))} s (target: 1 s), median of ${waits.length},` +
        ` from ${seconds(Math.min(...waits))} to ${seconds(Math.max(...waits))}`,
    );
    console.log('  On a slow phone, from navigation:');
    await reportFirstSound(browser, url);
  } finally {
    await browser.close();
    await site.stop();
  }
}
