import { isatty } from 'node:tty';

const PARENT_CHECK_MS = 250;

/** @type {NodeJS.Signals[]} */
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

export function startedByNpm() {
  return process.env.npm_lifecycle_event !== undefined;
}

/**
 * A terminal sends Ctrl-C to the child as well, which would take our copy for a second press.
 * Windows tells the whole console of every signal, and its `kill` allows no clean-up.
 * @param {NodeJS.Signals} signal
 */
function reachesChildAnyway(signal) {
  return process.platform === 'win32' || (signal === 'SIGINT' && [0, 1, 2].some(isatty));
}

/**
 * Passes requests to stop on to `child`. The returned function ends that, and tells which signal
 * came, if any.
 * @param {import('node:child_process').ChildProcess} child
 */
export function forwardSignals(child) {
  /** @type {NodeJS.Signals | undefined} */
  let received;

  /** @param {NodeJS.Signals} signal */
  function forward(signal) {
    received = signal;
    if (!reachesChildAnyway(signal)) child.kill(signal);
  }
  for (const signal of STOP_SIGNALS) process.on(signal, forward);

  // npm signals only the shell between it and us, and Debian's shell dies without passing it on.
  const parent = process.ppid;
  const parentCheck = setInterval(() => {
    if (startedByNpm() && !received && process.ppid !== parent) forward('SIGTERM');
  }, PARENT_CHECK_MS);

  return () => {
    clearInterval(parentCheck);
    for (const signal of STOP_SIGNALS) process.off(signal, forward);
    return received;
  };
}
