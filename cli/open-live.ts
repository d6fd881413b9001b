import { StartError } from '../api/platform/config.ts';
import type { Backend } from './backend.ts';

async function openPort({ live, platform }: Backend): Promise<string> {
  const { host, port, isPortChosen } = platform.config.live;
  try {
    return `Encoders connect to port ${await live.listen()}`;
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    if (syscall !== 'listen' && syscall !== 'getaddrinfo') throw error;
    const cause = code === 'EADDRINUSE' ? 'Another program has that port' : 'Check LIVE_HOST';
    const fault = `Skywave cannot listen for encoders on ${host}:${port}. ${cause}: choose another LIVE_PORT.`;
    // Many programs use 8000, and a site that only publishes podcasts should still start.
    if (isPortChosen) throw new StartError(fault);
    return `${fault} All else works, the browser studio included.`;
  }
}

/** Takes up the live role, and gives the line that tells the operator how it went. */
export async function openLive(backend: Backend): Promise<string> {
  const note = await openPort(backend);
  await backend.live.start();
  if (!backend.live.isStandingBy()) return note;
  return `${note} (another process carries the broadcasts, and this one stands by)`;
}
