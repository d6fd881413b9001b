import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { openSite, scratchFolder } from '../support/api.ts';
import { createSqliteDatabase } from '../support/database.ts';
import { freePort } from '../support/free-port.ts';
import { BUILT_MAIN, runSkywave } from '../support/run-command.ts';
import { ADMIN, PASSWORD, startServer, until } from '../support/server.ts';

test.each(['--version', 'version'])('%s prints the version alone', async (word) => {
  const result = await runSkywave([word], { cwd: await scratchFolder() });
  expect(result).toEqual({ code: 0, stdout: `${manifest.version}\n`, stderr: '' });
});

test.each([
  ['docter', `unknown command 'docter'\n(Did you mean doctor?)\nSee "skywave --help".`],
  ['serve --rol', `unknown option '--rol'\n(Did you mean --role?)\nSee "skywave serve --help".`],
  ['admin create', `missing required argument 'email'\nSee "skywave admin create --help".`],
])('"%s" starts nothing, and says what was meant', async (typed, message) => {
  const cwd = await scratchFolder();
  const result = await runSkywave(typed.split(' '), { cwd });
  expect(result).toEqual({ code: 2, stdout: '', stderr: `error: ${message}\n` });
  expect(readdirSync(cwd)).toEqual([]);
});

test('migrate tells what it applied, and then has nothing to do', async () => {
  const cwd = await scratchFolder();
  mkdirSync(join(cwd, 'data'));
  writeFileSync(join(cwd, 'data/skywave.db'), '');
  const stdout = `The database ${join(cwd, 'data/skywave.db')} is up to date.\n`;
  const stderr = 'Made the database\n';
  expect(await runSkywave(['migrate'], { cwd })).toEqual({ code: 0, stdout, stderr });
  expect(await runSkywave(['migrate'], { cwd })).toEqual({ code: 0, stdout, stderr: '' });
});

test('change-key adopts a new key, but not while the site runs with the old one', async () => {
  const site = await openSite();
  const settings = { ...site.settings, SECRET_KEY: 'k'.repeat(32) };
  const changeKey = () => runSkywave(['change-key'], { cwd: settings.DATA_DIR, settings });
  expect(await changeKey()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is in use'),
  });

  await site.close();
  expect(await changeKey()).toMatchObject({ code: 0 });
  expect((await openSite(settings)).platform.secret).toBe(settings.SECRET_KEY);
});

test('a database that is not there ends the start with a remedy, and not its password', async () => {
  const address = `127.0.0.1:${await freePort()}`;
  const settings = { DATABASE_URL: `postgres://skywave:hunter2@${address}/radio` };
  const cwd = await scratchFolder();
  expect(await runSkywave(['--role', 'worker'], { cwd, settings })).toEqual({
    code: 1,
    stdout: '',
    stderr:
      `The database at DATABASE_URL cannot be opened: connect ECONNREFUSED ${address}. ` +
      'Check that PostgreSQL is running, and the host and port in DATABASE_URL.\n',
  });
});

test('a data folder that cannot be written ends the start with a remedy', async () => {
  const cwd = await scratchFolder();
  mkdirSync(join(cwd, 'data'), { mode: 0o500 });
  expect((await runSkywave(['--role', 'worker'], { cwd, isUnprivileged: true })).stderr).toBe(
    `DATA_DIR cannot be written. EACCES: permission denied, access '${join(cwd, 'data')}'. ` +
      'Give the folder and all in it to the user that runs Skywave, or choose another DATA_DIR.\n',
  );
});

test('a command ends well although its reader has left', async () => {
  const args = [BUILT_MAIN, 'doctor', '--role', 'worker'];
  const env = { PATH: process.env.PATH, DISK_RESERVE_MB: '0' };
  const doctor = spawn(process.execPath, args, { cwd: await scratchFolder(), env });
  doctor.stdout.destroy();
  expect(await once(doctor, 'exit')).toEqual([0, null]);
});

test('a .env that Docker has made into a folder is named', async () => {
  const cwd = await scratchFolder();
  mkdirSync(join(cwd, '.env'));
  expect((await runSkywave(['migrate'], { cwd })).stderr).toBe(
    `${join(cwd, '.env')} cannot be read. EISDIR: illegal operation on a directory, read.\n`,
  );
});

test('admins are made and recovered beside a running site', async () => {
  const server = await startServer(ADMIN);
  onTestFinished(async () => void (await server.stop()));
  const beside = { cwd: server.dataDir, settings: { DATA_DIR: '.', SITE_URL: server.origin } };

  // As Notepad would save it.
  const input = `\ufeff${PASSWORD}\r\n`;
  const args = ['admin', 'create', 'Ines@Example.org', '--handle', 'ines', '--ask-password'];
  expect((await runSkywave(args, { ...beside, input })).code).toBe(0);
  const ines = await server.logIn('ines@example.org');
  expect(ines.user).toMatchObject({ user_id: 'ines', role: 'admin' });

  const { stdout } = await runSkywave(['admin', 'recover', 'ines@example.org'], beside);
  expect((await ines.get('/api/admin/audit')).status).toBe(401);
  await expect(server.logIn('ines@example.org')).rejects.toThrow('Refused with 401');
  const page = await fetch(stdout.trim().split('\n').at(-1));
  expect(await page.text()).toContain('Change my password');
});

test.each(['migrate', 'admin create me@example.org', 'admin recover me@example.org', 'change-key'])(
  '"%s" in the wrong folder makes no site there',
  async (typed) => {
    const cwd = await scratchFolder();
    const { code, stderr } = await runSkywave(typed.split(' '), { cwd });
    expect([code, readdirSync(cwd)]).toEqual([1, []]);
    expect(stderr).toContain(`There is no site in ${join(cwd, 'data')}.`);
  },
);

test.each([
  ['a long way', 0, 'me@example.org (@admin) is an admin'],
  ['a long wax', 1, 'The two passwords differ. Nothing was changed.'],
])('a terminal never shows the password, repeated as "%s"', async (repeated, code, outcome) => {
  // util-linux's script gives the command a real terminal.
  const command = '"$NODE" "$MAIN" admin create me@example.org --ask-password';
  const DATA_DIR = await scratchFolder();
  await createSqliteDatabase(DATA_DIR);
  const terminal = spawn('script', ['--quiet', '--return', '--command', command, '/dev/null'], {
    cwd: DATA_DIR,
    env: { PATH: process.env.PATH, NODE: process.execPath, MAIN: BUILT_MAIN, DATA_DIR },
  });
  onTestFinished(() => void terminal.kill());
  const closed = once(terminal, 'close');
  let screen = '';
  terminal.stdout.on('data', (text) => (screen += text));

  await until('the prompt', () => screen.includes('New password: '));
  terminal.stdin.write('a long wax\x7fy\r');
  await until('the second prompt', () => screen.includes('Once more: '));
  terminal.stdin.write(`${repeated}\r`);
  expect((await closed)[0]).toBe(code);
  expect(screen).toContain(outcome);
  expect(screen).not.toContain('a long');
});
