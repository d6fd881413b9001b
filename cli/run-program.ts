import type { CommandUnknownOpts } from '@commander-js/extra-typings';
import { causeOf } from '../api/platform/cause.ts';
import { StartError } from '../api/platform/config.ts';
import { Problem } from '../api/platform/http/problem.ts';
import { serveCommand } from './commands/serving.ts';
import { bucketRemedyFor, reasonOf } from './reasons.ts';

const USAGE_EXIT_CODE = 2;

/** A command that is added whole inherits nothing from its parent. */
function unify(command: CommandUnknownOpts, path: string) {
  command
    .helpOption('-h, --help', 'show this help')
    .showHelpAfterError(`See "${path} --help".`)
    .exitOverride(({ exitCode, code }) => {
      const isUsage = exitCode !== 0 && code !== 'commander.error';
      process.exit(isUsage ? USAGE_EXIT_CODE : exitCode);
    });
  if (command.commands.length > 0) command.helpCommand('help [command]', "show a command's help");
  for (const child of command.commands) unify(child, `${path} ${child.name()}`);
}

/** Commander's own default command would also take every mistyped one. */
function meansServe([first]: string[]) {
  return (
    first === undefined || serveCommand.options.some(({ long }) => long === first.split('=')[0])
  );
}

/** Only a bug of ours gets a stack trace; the system's refusals carry a call or a code. */
function describe(error: unknown) {
  if (error instanceof StartError) return error.message;
  if (error instanceof Problem) return `${reasonOf(error)} ${bucketRemedyFor(error) ?? ''}`.trim();
  const isOutside =
    error instanceof Error &&
    ('syscall' in error || 'severity' in error || /^(Sqlite|Aggregate)Error$/.test(error.name));
  return isOutside ? causeOf(error) : error;
}

export async function runProgram(program: CommandUnknownOpts, args: string[]) {
  unify(program, program.name());
  // A reader such as `head` may leave early, and the work must still be finished.
  process.stdout.on('error', () => undefined);
  try {
    await program.parseAsync(meansServe(args) ? ['serve', ...args] : args, { from: 'user' });
  } catch (error) {
    console.error(describe(error));
    process.exit(1);
  }
}
