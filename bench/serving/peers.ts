// What Skywave's serving is compared with.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findOnPath } from '../../cli/launcher/programs.mjs';
import { ROOT } from '../../cli/launcher/project.mjs';
import { freePort } from '../../tests/support/free-port.ts';
import { until } from '../../tests/support/server.ts';
import { cpuMeter } from '../process.ts';

type Files = Record<string, string | Buffer>;

/** Inside the checkout, where Astro finds its packages, and on the same disk as the site's media. */
function writeFolder(name: string, files: Files) {
  const folder = join(ROOT, '.cache', `${name}-${process.pid}`);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

async function startPeer(folder: string, port: number, command: string[], env = {}) {
  const child = spawn(command[0], command.slice(1), { cwd: folder, env, stdio: 'ignore' });
  const ended = once(child, 'exit');
  const origin = `http://127.0.0.1:${port}`;
  await Promise.race([
    until(command[0], () => fetch(origin).catch(() => undefined)),
    ended.then(() => Promise.reject(new Error(`${command[0]} did not start.`))),
  ]);
  return {
    origin,
    startCpuMeter: () => cpuMeter(child.pid),
    async [Symbol.asyncDispose]() {
      child.kill();
      await ended;
      rmSync(folder, { recursive: true });
    },
  };
}

/** One process with Debian's settings: sendfile, and a request log, as Skywave has too. */
export async function serveByNginx(files: Files) {
  const port = await freePort();
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
  const folder = writeFolder('nginx', {
    ...files,
    'nginx.conf': `daemon off; master_process off; pid nginx.pid; events {}
      http {
        sendfile on; tcp_nopush on; access_log access.log;
        ${temporary.map((kind) => `${kind}_temp_path ${kind};`).join(' ')}
        server { listen 127.0.0.1:${port}; root .; }
      }`,
  });
  const nginx = findOnPath('nginx') ?? '/usr/sbin/nginx';
  return startPeer(folder, port, [nginx, '-p', folder, '-c', 'nginx.conf', '-e', 'stderr']);
}

/** A site of one page that says nothing, rendered for each request by Astro's own server. */
export async function serveEmptyAstro() {
  const folder = writeFolder('empty-site', {
    'src/pages/index.astro':
      '<html lang="en"><head><title>Empty</title></head><body></body></html>',
    'astro.config.mjs': `import node from '@astrojs/node';
      export default { output: 'server', session: false, adapter: node({ mode: 'standalone' }) };`,
  });
  execFileSync(process.execPath, [join(ROOT, 'node_modules/.bin/astro'), 'build'], {
    cwd: folder,
    env: { ...process.env, ASTRO_TELEMETRY_DISABLED: '1' },
    stdio: 'pipe',
  });
  const port = await freePort();
  const env = { HOST: '127.0.0.1', PORT: String(port), NODE_ENV: 'production' };
  return startPeer(folder, port, [process.execPath, 'dist/server/entry.mjs'], env);
}
