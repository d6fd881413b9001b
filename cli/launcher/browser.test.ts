import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findBrowser } from './browser.mjs';
import { scratchFolder } from '../../tests/support/launcher-folder.ts';

const chromium = process.platform === 'win32' ? 'chromium.exe' : 'chromium';

test('the setting comes before PATH', () => {
  const PATH = scratchFolder({ [chromium]: '#!', mine: '#!' });
  expect(findBrowser({ PATH })).toBe(join(PATH, chromium));
  expect(findBrowser({ PATH, CHROMIUM_PATH: join(PATH, 'mine') })).toBe(join(PATH, 'mine'));
});

test('the headless shell comes before the whole browser', () => {
  const shell = chromium.replace('chromium', 'chromium-headless-shell');
  const PATH = scratchFolder({ [chromium]: '#!', [shell]: '#!' });
  expect(findBrowser({ PATH })).toBe(join(PATH, shell));
});

test('a folder is not taken for a browser', () => {
  expect(findBrowser({ PATH: scratchFolder({ [`${chromium}/profile`]: '' }) })).toBeUndefined();
});

test('a wrong setting is refused by name', () => {
  expect(() => findBrowser({ CHROMIUM_PATH: 'nowhere' })).toThrow(
    'CHROMIUM_PATH is nowhere, but there is no program at that path.',
  );
});
