import { spawn, type ChildProcess } from 'node:child_process';

/**
 * Ends the child if this process is killed, or it would encode for hours for nobody. A shell waits
 * on a pipe, which the system closes when we die. On Windows, Node's children end with it anyway.
 */
export function tether(child: ChildProcess) {
  if (!child.pid || process.platform === 'win32') return;
  const watcher = spawn('/bin/sh', ['-c', 'read -r _; kill -9 "$0"', String(child.pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // With no shell, the run is still good.
  watcher.on('error', () => undefined);
  child.once('exit', () => watcher.kill('SIGKILL'));
}
