export const LAUNCH_OPTIONS = {
  executablePath: process.env.CHROMIUM_PATH,
  // The browser can reach nothing but this machine.
  args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost'],
};
