import { Command } from '@commander-js/extra-typings';
import { parseConfig, readSettings } from '../../api/platform/config.ts';

export const moveCommand = new Command('move')
  .description("copy a stopped site's data to PostgreSQL, an S3 bucket or both")
  .argument('[settings...]', 'the new DATABASE_URL and S3_ settings, each as NAME=value')
  .option('--to <file>', 'read the new settings from a file, which keeps passwords out of sight')
  .option('--force', 'go on although the new place holds data')
  .action(async (words, { to: file, force = false }) => {
    const settings = readSettings();
    const from = parseConfig(settings);
    const { moveSite } = await import('../backup/move.ts');
    const { describeSetting, readNewSettings } = await import('../backup/new-settings.ts');
    const { inTerminal } = await import('../backup/terminal.ts');
    await inTerminal(from, async (task) => {
      const changes = await readNewSettings(words, file);
      await moveSite(from, parseConfig({ ...settings, ...changes }), force, task);
      task.say('Change these settings, then start the site:');
      task.say(Object.entries(changes).map(describeSetting).join('\n'));
      task.say(`The old data is untouched. Keep ${from.dataDir}, which the site still uses.`);
    });
  });
