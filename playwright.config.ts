import { defineConfig } from '@playwright/test';
import { LAUNCH_OPTIONS } from './tests/support/browser.ts';

export default defineConfig({
  testDir: 'tests/browser',
  // More than the cores of a small machine, since much of a test is waiting for sound.
  workers: 3,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  reporter: 'list',
  projects: [
    // `npm test` runs the first, and `npm run test:integration` the second.
    { name: 'quick', grepInvert: /@slow/ },
    { name: 'slow', grep: /@slow/ },
  ],
  use: {
    launchOptions: LAUNCH_OPTIONS,
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
    // Only the tests that use app-fixtures.ts pay for installing it.
    serviceWorkers: 'block',
  },
});
