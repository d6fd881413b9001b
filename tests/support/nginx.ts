// Debian's nginx, running an example from deploy/ with only its addresses and paths changed.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findOnPath } from '../../cli/launcher/programs.mjs';
import { freePort } from './free-port.ts';
import { until } from './server.ts';
import { temporaryFolder } from './temporary-folder.ts';

const EXAMPLES = join(import.meta.dirname, '../../deploy');
const TEMPORARY = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];

function makeCertificate(folder: string) {
  const key = '-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem';
  const name = '-subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  const args = `req -x509 ${key} ${name} -out fullchain.pem`.split(' ');
  execFileSync('openssl', args, { cwd: folder, stdio: 'pipe' });
  return readFileSync(join(folder, 'fullchain.pem'));
}

/** `addresses` maps each address in the example to the one on loopback that stands for it. */
export async function startNginx(example: string, addresses: Record<string, string>) {
  const nginx = findOnPath('nginx') ?? '/usr/sbin/nginx';
  if (!existsSync(nginx)) throw new Error('nginx was not found. Install it.');
  const folder = temporaryFolder('nginx');
  const certificate = makeCertificate(folder);
  const [plainPort, port] = [await freePort(), await freePort()];

  const changes = {
    ...addresses,
    'listen 80': `listen 127.0.0.1:${plainPort}`,
    'listen 443': `listen 127.0.0.1:${port}`,
    '/etc/letsencrypt/live/radio.example.org': folder,
  };
  const site = Object.entries(changes).reduce(
    (text, [from, to]) => text.replaceAll(from, to),
    readFileSync(join(EXAMPLES, example), 'utf8').replace(/^ *(#|listen \[::\]).*\n/gm, ''),
  );
  if (/(?!127\.)\b\d+\.\d+\.\d+\.\d+/.test(site))
    throw new Error(`${example} names an address that has no stand-in on loopback.`);
  const folders = TEMPORARY.map((kind) => `${kind}_temp_path ${kind};`).join(' ');
  const main = `daemon off; pid nginx.pid; events {} http { access_log off; ${folders}\n${site}}`;
  writeFileSync(join(folder, 'nginx.conf'), main);

  const server = spawn(nginx, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr']);
  const closed = once(server, 'close');
  let log = '';
  server.stderr.on('data', (text) => (log += text));
  await until('nginx to start', () => {
    if (server.exitCode !== null) throw new Error(`nginx ended:\n${log}`);
    return existsSync(join(folder, 'nginx.pid'));
  });

  return {
    origin: `https://127.0.0.1:${port}`,
    plainOrigin: `http://127.0.0.1:${plainPort}`,
    certificate,
    async stop() {
      server.kill('SIGTERM');
      await closed;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
