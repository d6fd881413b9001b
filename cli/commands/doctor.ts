import { Command } from '@commander-js/extra-typings';

const NOTES = `
Run it as the site's user and with its settings; the site may be running.
It changes no data. A fault gives the exit code 1, and a warning does not.

Examples:
  skywave doctor
  skywave doctor --mail-to me@example.org
  skywave doctor --role worker`;

export const doctorCommand = new Command('doctor')
  .description('check the set-up, and say what to fix')
  .option('--mail-to <address>', 'also send a test message')
  .option('--role <roles>', 'check only what these roles need, as for serve')
  .addHelpText('after', NOTES)
  .action(async (options) => {
    const { runDoctor } = await import('../doctor/index.ts');
    // A check that was given up may still hold a connection.
    process.exit((await runDoctor(options)) ? 0 : 1);
  });
