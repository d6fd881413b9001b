import { chromium, type Browser } from '@playwright/test';
import { LAUNCH_OPTIONS } from '../tests/support/browser.ts';
import { hydrateAll, weighPage } from '../tests/support/page-weight.ts';
import { openSite, type Engine, type Site, type Size } from './site/index.ts';
import { PHONE, seconds, timePaint } from './slow-phone.ts';
import { median } from './timing.ts';

const RUNS = 5;

const kB = (bytes: number) => `${(bytes / 1000).toFixed(1)} kB`;

async function reportGuest(browser: Browser, name: string, url: string) {
  const page = await browser.newPage(PHONE);
  const { totalBytes, scriptBytes } = await weighPage(page, url);
  await page.close();
  console.log(`  A guest's ${name} page: ${kB(totalBytes)}, ${kB(scriptBytes)} of it JavaScript`);

  const runs = [];
  while (runs.length < RUNS) runs.push(await timePaint(browser, url));
  const paints = runs.map(({ largestMs }) => largestMs);
  const shifts = runs.map(({ shift }) => shift);
  console.log(
    `    On the slow phone: largest paint (${runs[0].element}) at ${seconds(median(paints))} s,` +
      ` median of ${RUNS}, from ${seconds(Math.min(...paints))} to ${seconds(Math.max(...paints))};` +
      ` layout shift ${median(shifts).toFixed(4)}, at most ${Math.max(...shifts).toFixed(4)}`,
  );
}

async function reportMember(browser: Browser, site: Site) {
  // What the service worker fetches is the offline app's weight, and no page waits for it.
  const page = await browser.newPage({ ...PHONE, serviceWorkers: 'block' });
  const cookie = { name: 'auth-token', value: site.listener.token, url: site.origin };
  await page.context().addCookies([cookie]);
  const url = `${site.origin}/episodes/${site.episodeId}`;
  const { totalBytes, scriptBytes, apiBytes } = await weighPage(page, url, hydrateAll);
  await page.close();
  console.log(
    `  A member's episode page, hydrated and playing: ${kB(totalBytes)}, ${kB(scriptBytes)} of it JavaScript` +
      ` and ${kB(apiBytes)} the account's listening history, which a new device fetches`,
  );
}

export async function pages({ engine, size, only }: { engine: Engine; size: Size; only?: RegExp }) {
  await using site = await openSite(engine, size);
  await using browser = await chromium.launch(LAUNCH_OPTIONS);
  const isWanted = (name: string) => only?.test(name) ?? true;
  const paths = {
    home: '/',
    program: `/programs/${site.flagshipId}`,
    episode: `/episodes/${site.episodeId}`,
  };

  console.log('  Cold, with headers, pictures and audio aside');
  for (const [name, path] of Object.entries(paths)) {
    if (isWanted(name)) await reportGuest(browser, name, site.origin + path);
  }
  if (isWanted('member')) await reportMember(browser, site);
}
