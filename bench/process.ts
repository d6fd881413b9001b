// What Linux tells of a process in /proc.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

/** A process or thread may end between being listed and being read. */
function readProc(path: string) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

/** PostgreSQL names each session's database in its command line. */
const sessionsOf = (database: string) =>
  readdirSync('/proc').filter(
    (pid) => /^\d+$/.test(pid) && readProc(`${pid}/cmdline`).includes(` ${database} `),
  );

function nanosecondsByThread(pid?: number, database?: string) {
  const threads = [
    ...readdirSync(`/proc/${pid}/task`).map((thread) => `${pid}/task/${thread}`),
    ...(database ? sessionsOf(database) : []),
  ];
  return new Map(threads.map((path) => [path, parseInt(readProc(`${path}/schedstat`)) || 0]));
}

/** Gives a function that tells the CPU milliseconds used since, by threads that are still there. */
export function cpuMeter(pid?: number, database?: string) {
  const before = nanosecondsByThread(pid, database);
  return () =>
    [...nanosecondsByThread(pid, database)].reduce(
      (ms, [path, now]) => ms + Math.max(0, now - (before.get(path) ?? 0)) / 1e6,
      0,
    );
}

export const memoryMb = (pid?: number, field: 'VmRSS' | 'VmHWM' = 'VmRSS') =>
  Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readProc(`${pid}/status`))?.[1]) / 1024;

export const resetPeakMemory = (pid?: number) => writeFileSync(`/proc/${pid}/clear_refs`, '5');

export const openFileLimit = () =>
  Number(/Max open files +(\d+)/.exec(readProc('self/limits'))?.[1]);
