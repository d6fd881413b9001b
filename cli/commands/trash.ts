import { Command, InvalidArgumentError } from '@commander-js/extra-typings';

const NOTES = `
Removed media waits in the trash for 30 days. These work while the site runs.

Examples:
  skywave trash list harbour lights
  skywave trash copy audio/1k2m3n4p5q6r7s8t9v0a pilot.mp3
  skywave trash empty --yes
  skywave trash sweep`;

const load = () => import('../trash/index.ts');

function parseLimit(typed: string) {
  if (!/^[1-9]\d{0,5}$/.test(typed)) throw new InvalidArgumentError('Give 1 to 999999.');
  return Number(typed);
}

const list = new Command('list')
  .description('show what is in the trash, newest first (the default)')
  .argument('[words...]', 'only files whose title, kind or key has all of these')
  .option('--limit <count>', 'show at most this many', parseLimit, 50)
  .action(async (words, { limit }) => (await load()).runList(words, limit));

const copy = new Command('copy')
  .description('copy a file out of the trash, to upload it again')
  .argument('<key>', 'as the list shows it')
  .argument('[to]', 'a new file, or a folder to put it in', '.')
  .action(async (key, to) => (await load()).runCopy(key, to));

const empty = new Command('empty')
  .description('delete everything in the trash now')
  .option('--yes', 'do not ask first')
  .action(async (options) => (await load()).runEmpty(options));

const sweep = new Command('sweep')
  .description('compare storage with the database now, and trash what nothing uses')
  .option('--confirm', 'go ahead with a mass deletion that clean-up has refused')
  .action(async (options) => (await load()).runSweep(options));

export const trashCommand = new Command('trash')
  .description('list removed media, get a file back, or free its room')
  .addHelpText('after', NOTES)
  .addCommand(list, { isDefault: true })
  .addCommand(copy)
  .addCommand(empty)
  .addCommand(sweep);
