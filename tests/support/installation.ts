// Skywave as npm installs it, in a folder outside the checkout.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { findNpm } from '../../cli/launcher/programs.mjs';
import { ROOT } from '../../cli/launcher/project.mjs';
import { freePort } from './free-port.ts';
import { ADMIN, until } from './server.ts';

const run = promisify(execFile);

/** A user's shell: this Node first, and nothing of the checkout or of what npm and Vitest set. */
function shellWith(node: string, cache: string) {
  const ours =
    /^(NODE|NODE_ENV|NODE_PATH|INIT_CWD|VITEST.*|npm_(?!config_).*|npm_config_local_prefix)$/;
  const kept = Object.entries(process.env).filter(([name]) => !ours.test(name));
  const path = process.env.PATH.split(delimiter).filter((folder) => !folder.startsWith(ROOT));
  return {
    ...Object.fromEntries(kept),
    PATH: [dirname(node), ...path].join(delimiter),
    XDG_CACHE_HOME: cache,
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
  };
}

/** Gives what `npm install` takes. */
export async function packInto(folder: string) {
  const args = [findNpm(), 'pack', '--silent', '--pack-destination', folder];
  const env = shellWith(process.execPath, folder);
  return join(folder, (await run(process.execPath, args, { cwd: ROOT, env })).stdout.trim());
}

/** The same for a repository of the files as they are now, committed or not. */
export async function commitInto(folder: string) {
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const files = (await run('git', listing, { cwd: ROOT })).stdout.split('\0');
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(folder, file));
  }
  const settings = ['user.name=Test', 'user.email=test@example.org', 'commit.gpgsign=false'];
  const flags = settings.flatMap((setting) => ['-c', setting]);
  for (const args of ['init -q', 'add -A', 'commit -q --no-verify -m Snapshot']) {
    await run('git', [...flags, ...args.split(' ')], { cwd: folder });
  }
  return `git+${pathToFileURL(folder).href}`;
}

export async function install(source: string, node: string, home: string) {
  const cwd = join(home, 'site');
  const env = shellWith(node, join(home, 'cache'));
  const npx = [join(dirname(findNpm()), 'npx-cli.js'), '--no', '--', 'skywave'];
  mkdirSync(cwd);
  // The prefix keeps npm from taking a folder above this empty one for the project.
  await run(node, [findNpm(), 'install', '--prefix', '.', source], { cwd, env });

  return {
    folder: cwd,
    command: async (...args: string[]) => (await run(node, [...npx, ...args], { cwd, env })).stdout,

    async serve() {
      const port = await freePort();
      const origin = `http://127.0.0.1:${port}`;
      const settings = { ...ADMIN, PORT: String(port), LIVE_PORT: '0', SITE_URL: origin };
      const child = spawn(node, npx, { cwd, env: { ...env, ...settings } });
      // The pipes close only once every process under npx has ended.
      const closed = once(child, 'close');
      let output = '';
      for (const pipe of [child.stdout, child.stderr]) pipe.on('data', (text) => (output += text));
      async function stop() {
        child.kill();
        await closed;
        return output;
      }
      onTestFinished(async () => void (await stop()));
      await until('npx skywave to serve', () => {
        if (child.exitCode !== null) throw new Error(`npx skywave ended:\n${output}`);
        return output.includes('Skywave is ready');
      });
      return { origin, stop };
    },
  };
}
