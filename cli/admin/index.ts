import type { z } from 'zod';
import {
  createAdmin,
  recoverAdmin,
  registrationSchema,
  type AdminGrant,
} from '../../api/accounts/index.ts';
import { StartError, type Config } from '../../api/platform/config.ts';
import { commandLog, requireDatabase, withPlatform } from '../with-platform.ts';
import { askPassword } from './password.ts';

interface Options {
  email: string;
  askPassword?: true;
}

const FIELDS = registrationSchema.shape;

function accept(field: z.ZodType<string>, typed: string, refusal: string) {
  const { success, data } = field.safeParse(typed);
  if (!success) throw new StartError(refusal);
  return data;
}

async function readRequest(config: Config, options: Options) {
  // Before a password is typed for nothing.
  requireDatabase(config);
  const email = accept(FIELDS.email, options.email, 'Give an e-mail address, as me@example.org.');
  const refusal = 'The password must have 8 to 200 characters.';
  const password = options.askPassword && accept(FIELDS.password, await askPassword(), refusal);
  return { email, password };
}

function report({ siteUrl }: Config, outcome: string, { link }: AdminGrant) {
  const next = link
    ? `Choose a password at this link. It works once, for an hour:\n${link}`
    : `Sign in at ${siteUrl}/login`;
  console.log(`${outcome}\n${next}`);
}

export async function runCreate(
  config: Config,
  options: Options & { name: string; handle?: string },
) {
  const name = accept(FIELDS.name, options.name, '--name must have 1 to 80 characters.');
  const refusal = '--handle must have 3 to 30 letters, digits, "_" or "-".';
  const handle =
    options.handle === undefined ? undefined : accept(FIELDS.user_id, options.handle, refusal);
  const request = { ...(await readRequest(config, options)), name, handle };
  const granted = await withPlatform(config, commandLog('warn'), (platform) =>
    createAdmin(platform, request),
  );
  const where = config.databaseUrl ? 'at DATABASE_URL' : `in ${config.dataDir}`;
  report(
    config,
    `${request.email} (@${granted.handle}) is an admin of the site ${where}.`,
    granted,
  );
}

export async function runRecover(config: Config, options: Options) {
  const request = await readRequest(config, options);
  const granted = await withPlatform(config, commandLog('warn'), (platform) =>
    recoverAdmin(platform, request),
  );
  const ended = 'Its old password and logins no longer work.';
  report(config, `${request.email} (@${granted.handle}) is an admin. ${ended}`, granted);
}
