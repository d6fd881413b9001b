import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { Interrupted, LaunchError } from './report.mjs';
import { forwardSignals, startedByNpm } from './signals.mjs';

/**
 * @typedef {object} RunOptions
 * @property {string} [cwd]
 * @property {NodeJS.ProcessEnv} [env] Added to the launcher's own environment.
 * @property {boolean} [quiet] Show standard output only if the program fails.
 * @property {string} [failure] What to say if it does.
 */

/** @param {NodeJS.Signals} signal */
const exitCodeOf = (signal) => 128 + constants.signals[signal];

/**
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} options
 */
async function supervise(program, args, { cwd, env, quiet }) {
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['inherit', quiet ? 'pipe' : 'inherit', 'inherit'],
  });
  let output = '';
  child.stdout?.setEncoding('utf8').on('data', (text) => (output += text));

  const stopForwarding = forwardSignals(child);
  try {
    const [code, signal] = await once(child, 'close');
    /** @type {number} */
    const exitCode = code ?? exitCodeOf(signal);
    return { exitCode, output, stoppedBy: stopForwarding() };
  } catch (error) {
    stopForwarding();
    throw new LaunchError(`Could not run ${program}: ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * Runs one step of a task. It throws if the step fails or is interrupted, even when the program
 * answers the interruption with exit code 0.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export async function run(program, args, options = {}) {
  const { exitCode, output, stoppedBy } = await supervise(program, args, options);
  if (stoppedBy) throw new Interrupted(exitCodeOf(stoppedBy));
  if (exitCode === 0) return;
  process.stderr.write(output);
  throw new LaunchError(options.failure ?? '', exitCode);
}

/**
 * Runs the last program of a task, whose exit code becomes ours. It replaces this process where
 * Node can do that, except under npm, whose signals need `forwardSignals`.
 * @param {string} program
 * @param {string[]} args
 */
export async function handOver(program, args) {
  if (process.platform !== 'win32' && !startedByNpm()) {
    process.execve?.(program, [program, ...args], process.env);
  }
  process.exitCode = (await supervise(program, args, {})).exitCode;
}
