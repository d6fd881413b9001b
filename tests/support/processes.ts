// Processes as Linux's /proc shows them.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

/** Anything in /proc may go between a look at the folder and a look at the file. */
function unlessGone<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (['ENOENT', 'ESRCH'].includes(error.code)) return undefined;
    throw error;
  }
}

function describeProcess(pid: number) {
  const stat = unlessGone(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
  const [, name, state, parent] = /\((.*)\) (\S) (\d+)/s.exec(stat ?? '') ?? [];
  return { pid, name, parent: Number(parent), isRunning: state !== undefined && state !== 'Z' };
}

export const isRunning = (pid: number) => describeProcess(pid).isRunning;

export const childrenOf = (pid: number) =>
  readdirSync('/proc')
    .map(Number)
    .filter(Boolean)
    .map(describeProcess)
    .filter(({ parent }) => parent === pid);

export const signal = (pid: number, name: NodeJS.Signals) =>
  void unlessGone(() => process.kill(pid, name));

/** Paths, and `socket:[inode]` for sockets. */
export const openFilesOf = (pid: number) =>
  readdirSync(`/proc/${pid}/fd`).flatMap(
    (fd) => unlessGone(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? [],
  );
