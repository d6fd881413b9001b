import { scratchFolder } from './api.ts';
import { freePort } from './free-port.ts';
import { runSkywave } from './run-command.ts';

/** Runs `skywave doctor` on ports of its own. Each finding is one line, with its fix. */
export async function runDoctor(given: Record<string, string>, { cwd = '', args = [] } = {}) {
  const settings = {
    PORT: String(await freePort()),
    LIVE_PORT: '0',
    SITE_URL: 'https://radio.example.org',
    TRUSTED_PROXIES: 'loopback',
    DISK_RESERVE_MB: '0',
    ...given,
  };
  const options = { cwd: cwd || (await scratchFolder()), settings, isUnprivileged: true };
  const { code, stdout, stderr } = await runSkywave(['doctor', ...args], options);
  const lines = stdout.replace(/\n +Fix:/g, ' Fix:').split('\n');
  const at = (level: string) =>
    lines.filter((line) => line.startsWith(`  ${level} `)).map((line) => line.slice(11));
  return {
    code,
    output: stdout + stderr,
    oks: at('ok'),
    warnings: at('warning'),
    faults: at('fault'),
  };
}
