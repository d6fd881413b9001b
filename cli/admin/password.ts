import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { decodeSavedText, StartError } from '../../api/platform/config.ts';

const INTERRUPTED_EXIT_CODE = 130;

async function askTwice() {
  // Readline edits the line as usual, but its echo goes nowhere.
  const output = new Writable({ write: (_text, _encoding, done) => done() });
  using terminal = createInterface({
    input: process.stdin,
    output,
    terminal: true,
    historySize: 0,
  });
  terminal.on('SIGINT', () => {
    console.error();
    process.exit(INTERRUPTED_EXIT_CODE);
  });
  const lines = terminal[Symbol.asyncIterator]();

  async function ask(prompt: string) {
    process.stderr.write(prompt);
    const line = await lines.next();
    console.error();
    if (line.done) throw new StartError('No password was given. Nothing was changed.');
    return line.value;
  }

  const password = await ask('New password: ');
  if (password !== (await ask('Once more: '))) {
    throw new StartError('The two passwords differ. Nothing was changed.');
  }
  return password;
}

/** Never an argument, which the shell's history and the list of processes would show. */
export async function askPassword() {
  if (process.stdin.isTTY) return askTwice();
  return decodeSavedText(await buffer(process.stdin)).split(/\r?\n/, 1)[0] ?? '';
}
