/** A name for this machine that, unlike localhost, a browser does not trust without https. */
export const UNTRUSTED_HOST = 'skywave.test';

const PLAYWRIGHT_DISABLES = [
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'ThirdPartyStoragePartitioning',
];

export const LAUNCH_OPTIONS = {
  executablePath: process.env.CHROMIUM_PATH,
  args: [
    // The browser can reach nothing but this machine.
    `--host-resolver-rules=MAP ${UNTRUSTED_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`,
    // A whole Chromium would load these two hidden pages for each test. The flag replaces
    // Playwright's own list, so what it turns off is repeated.
    `--disable-features=${[
      'WebUIOmniboxPopup',
      'WebUIOmniboxAimPopup',
      ...PLAYWRIGHT_DISABLES,
    ].join()}`,
    // A microphone that beeps, and needs no permission.
    '--use-fake-device-for-media-stream',
    '--use-fake-ui-for-media-stream',
  ],
};
