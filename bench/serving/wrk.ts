import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';

export interface Load {
  url: string;
  headers?: Record<string, string>;
  /** A script in this folder, and its arguments. */
  script?: string[];
}

/** Keeps 32 connections busy, and gives the number of answers. Any error ends the benchmark. */
export async function runLoad({ url, headers = {}, script = [] }: Load, seconds: number) {
  const [name, ...scriptArguments] = script;
  const { stdout } = await promisify(execFile)('wrk', [
    ...['--threads=1', '--connections=32', `--duration=${seconds}s`, '--timeout=30s'],
    ...Object.entries(headers).map((header) => `--header=${header.join(': ')}`),
    ...(name ? [`--script=${join(import.meta.dirname, name)}`] : []),
    ...[url, '--', ...scriptArguments],
  ]);
  if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(`${url} failed:\n${stdout}`);
  return Number(/(\d+) requests in/.exec(stdout)?.[1]);
}
