import { chromium } from '@playwright/test';
import type { Flags, Result } from 'lighthouse';
import { LAUNCH_OPTIONS } from '../../tests/support/browser.ts';
import { freePort } from '../../tests/support/free-port.ts';

export const TARGETS = { performance: 98, accessibility: 100, 'best-practices': 100, seo: 100 };

/** Lighthouse's defaults are a phone on simulated slow 4G. What is skipped has no score. */
const FLAGS: Flags = {
  hostname: '127.0.0.1',
  enableErrorReporting: false,
  onlyCategories: Object.keys(TARGETS),
  disableFullPageScreenshot: true,
  skipAudits: ['bf-cache', 'screenshot-thumbnails', 'final-screenshot', 'script-treemap-data'],
};

function describe({ id, title, displayValue, errorMessage, details }: Result['audits'][string]) {
  const items = details?.type === 'table' ? details.items : [];
  const places = items.map(({ node, url, description }) => node?.snippet ?? description ?? url);
  const summary = [id, errorMessage ?? title, displayValue].filter(Boolean).join(': ');
  return [summary, ...new Set(places.filter(Boolean))].slice(0, 4).join('\n        ');
}

function summarise({ runtimeError, categories, audits }: Result) {
  if (runtimeError) throw new Error(runtimeError.message);
  const failedIn = (category: string) =>
    categories[category].auditRefs
      .filter(({ id, weight }) => weight > 0 && id !== 'is-crawlable')
      .map(({ id }) => audits[id])
      // Lighthouse too passes an audit from 0.9.
      .filter(({ score }) => score < 0.9)
      .map(describe);
  const names = Object.keys(TARGETS);
  return {
    scores: names.map((name) => Math.round(categories[name].score * 100)),
    isIndexed: audits['is-crawlable'].score === 1,
    failedOf: Object.fromEntries(names.map((name) => [name, failedIn(name)])),
  };
}

/** Each page gets a new browser, so that it is a first visit. */
async function auditOnce(url: string) {
  // It takes seconds to load, which the other benchmarks are spared.
  const { default: lighthouse } = await import('lighthouse');
  const port = await freePort();
  const browser = await chromium.launch({
    ...LAUNCH_OPTIONS,
    args: [
      ...LAUNCH_OPTIONS.args,
      '--disable-background-networking',
      `--remote-debugging-port=${port}`,
    ],
  });
  const { lhr } = await lighthouse(url, { ...FLAGS, port }).finally(() => browser.close());
  return summarise(lhr);
}

/** Performance varies between runs, so a page that is short of 100 gets the median of three. */
export async function audit(url: string) {
  const first = await auditOnce(url);
  if (first.scores[0] === 100) return first;
  const runs = [first, await auditOnce(url), await auditOnce(url)];
  return runs.sort((a, b) => a.scores[0] - b.scores[0])[1];
}

export type Report = Awaited<ReturnType<typeof audit>>;
