import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, sep } from 'node:path';
import { chromium } from 'playwright';
import { expect, onTestFinished, test } from 'vitest';
import { findBrowser } from '../../cli/launcher/browser.mjs';
import { listFiles } from '../../cli/launcher/folders.mjs';
import { ROOT } from '../../cli/launcher/project.mjs';
import { bodyOf, createCaller } from '../support/api-caller.ts';
import { createEpisode } from '../support/api-content.ts';
import { mp3File } from '../support/audio.ts';
import { LAUNCH_OPTIONS } from '../support/browser.ts';
import { commitInto, install, packInto } from '../support/installation.ts';
import { ADMIN, PASSWORD, until } from '../support/server.ts';

const INSTALL_TIMEOUT_MS = 600_000;

/** The machine's own Node, from before the launcher chose one. In CI it is Node 20. */
const MACHINE_NODE = process.env.npm_node_execpath ?? process.execPath;

const filesIn = (folder: string) =>
  listFiles(folder)
    .map((file) => relative(folder, file).replaceAll(sep, '/'))
    .filter((file) => !file.startsWith('node_modules/'));

function expectOnlyTheBuild(installed: string) {
  const files = filesIn(installed);
  expect(files).toEqual(expect.arrayContaining(['dist/server/cli/main.js', 'deploy/Caddyfile']));
  expect(files.filter((file) => /\.(tsx?|astro|env|test\.js)$/.test(file))).toEqual([]);

  // npm builds a git URL in a folder of its cache whose name starts with "git-clone".
  const paths = [`${ROOT.replaceAll(sep, '/')}/`, JSON.stringify(ROOT).slice(1), 'git-clone'];
  const naming = files.filter((file) => {
    const content = readFileSync(join(installed, file));
    return paths.some((path) => content.includes(path));
  });
  expect(naming).toEqual([]);
}

async function publish(origin: string) {
  const send = (path: string, init: RequestInit) => fetch(origin + path, init);
  const guest = createCaller(send, { keepsCookies: true });
  await guest.get('/api/csrf-cookie');
  const login = { email: ADMIN.ADMIN_EMAIL, password: PASSWORD };
  const { token } = bodyOf(await guest.post('/api/login', login));
  const audio = await mp3File({ seconds: 4 });
  return createEpisode(createCaller(send, { token }), { title: 'First Light', audio });
}

async function expectFeedToPlay(origin: string, programId: string) {
  const address = await until('the episode in its feed', async () => {
    const feed = await (await fetch(`${origin}/programs/${programId}/feed.xml`)).text();
    return /<enclosure [^>]*url="([^"]+)"/.exec(feed)?.[1];
  });
  const whole = Buffer.from(await (await fetch(address)).arrayBuffer());
  const part = await fetch(address, { headers: { range: 'bytes=1000-1999' } });
  expect([part.status, part.headers.get('content-type')]).toEqual([206, 'audio/mpeg']);
  expect(Buffer.from(await part.arrayBuffer())).toEqual(whole.subarray(1000, 2000));
}

async function expectPageToPlay(address: string) {
  await using browser = await chromium.launch({ ...LAUNCH_OPTIONS, executablePath: findBrowser() });
  const page = await browser.newPage();
  await page.goto(address);
  await page.getByRole('button', { name: 'Play: First Light' }).first().click();
  await page.getByRole('region', { name: 'Player' }).getByText('First Light').first().waitFor();
  const seconds = () => page.locator('#audio').evaluate((audio) => audio.currentTime);
  await expect.poll(seconds, { timeout: 20_000 }).toBeGreaterThan(0.5);
}

test.each([
  ['the packed file', 'Node 24', packInto, process.execPath],
  ['the packed file', "the machine's Node", packInto, MACHINE_NODE],
  ['a git URL', "the machine's Node", commitInto, MACHINE_NODE],
])(
  'installed from %s on %s, "npx skywave" publishes and plays an episode',
  { timeout: INSTALL_TIMEOUT_MS },
  async (_source, _name, offer, node) => {
    const home = mkdtempSync(join(tmpdir(), 'skywave-package-'));
    onTestFinished(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
    const source = join(home, 'source');
    mkdirSync(source);
    const site = await install(await offer(source), node, home);
    rmSync(source, { recursive: true });

    const installed = join(site.folder, 'node_modules/skywave');
    const files = filesIn(installed);
    expectOnlyTheBuild(installed);
    expect(await site.command('--version')).toMatch(/^\d+\.\d+\.\d+\n$/);

    const { origin, stop } = await site.serve();
    const episode = await publish(origin);
    await expectFeedToPlay(origin, episode.program.id);
    await expectPageToPlay(`${origin}/episodes/${episode.id}`);
    for (const path of ['/sw.js', '/offline', '/downloads']) {
      const { status, headers } = await fetch(origin + path);
      expect([path, status, headers.get('cache-control')]).toEqual([path, 200, 'no-cache']);
    }

    expect(await stop()).toContain('"msg":"Stopping"');
    // SQLite removes its two side files only when it is closed in order.
    const databases = readdirSync(join(site.folder, 'data')).filter((name) => name.includes('.db'));
    expect(databases).toEqual(['skywave.db']);
    expect(filesIn(installed)).toEqual(files);
  },
);
