import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { findOnPath, isProgram } from './programs.mjs';
import { LaunchError, say } from './report.mjs';
import { run } from './run.mjs';
import { runTool } from './tools.mjs';

// The headless shell opens a page for a fraction of the work, since it draws no window around it.
const HEADLESS_SHELL = 'chromium-headless-shell';
const BROWSER_NAMES = [
  HEADLESS_SHELL,
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
];
const NO_BROWSER = 'Could not get a browser. Install Chromium or Chrome and set CHROMIUM_PATH.';

/** @param {NodeJS.ProcessEnv} env */
export function findBrowser(env = process.env) {
  const setting = env.CHROMIUM_PATH;
  if (!setting) return BROWSER_NAMES.map((name) => findOnPath(name, env)).find(Boolean);
  if (isProgram(setting)) return resolve(setting);
  throw new LaunchError(`CHROMIUM_PATH is ${setting}, but there is no program at that path.`);
}

// Ubuntu does not count: its Chromium is a snap, which does not run in a container.
function isRootOnDebian() {
  const release = '/etc/os-release';
  return (
    process.getuid?.() === 0 &&
    existsSync(release) &&
    /^ID=debian$/m.test(readFileSync(release, 'utf8'))
  );
}

async function installDebianChromium() {
  say("Installing Debian's Chromium...");
  const options = { env: { DEBIAN_FRONTEND: 'noninteractive' }, quiet: true, failure: NO_BROWSER };
  await run('apt-get', ['update'], options);
  // The push test needs the whole browser, since the shell shows no notifications.
  const packages = [HEADLESS_SHELL, 'chromium'];
  await run('apt-get', ['install', '--yes', '--no-install-recommends', ...packages], options);
  return `/usr/bin/${HEADLESS_SHELL}`;
}

/**
 * Leaves the browser's path in `CHROMIUM_PATH`, which is unset for Playwright's own.
 * @param {import('./tools.mjs').Project} project
 */
export async function ensureBrowser(project) {
  const browser = findBrowser() ?? (isRootOnDebian() ? await installDebianChromium() : undefined);
  if (browser) {
    say(`Using the browser at ${browser}.`);
    process.env.CHROMIUM_PATH = browser;
    return;
  }
  say("Using Playwright's own Chromium, which is downloaded once.");
  delete process.env.CHROMIUM_PATH;
  await runTool(project, 'playwright', ['install', 'chromium'], { failure: NO_BROWSER });
}
