import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

export const BUILT_MAIN = join(import.meta.dirname, '../../dist/server/cli/main.js');

interface Options {
  cwd: string;
  settings?: Record<string, string>;
  input?: string | Buffer;
  /** Makes root obey file modes, as any other user must. */
  isUnprivileged?: boolean;
}

const WITHOUT_OVERRIDE = ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'];

/** Runs the built `skywave` command to its end, with these settings and no others. */
export async function runSkywave(args: string[], options: Options) {
  const { cwd, settings, input, isUnprivileged } = options;
  const wrapper = isUnprivileged && process.getuid?.() === 0 ? WITHOUT_OVERRIDE : [];
  const [program, ...words] = [...wrapper, process.execPath, BUILT_MAIN, ...args];
  const env = { PATH: process.env.PATH, ...settings };
  const child = spawn(program, words, { cwd, env });
  child.stdin.on('error', () => undefined).end(input);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { code, stdout, stderr };
}
