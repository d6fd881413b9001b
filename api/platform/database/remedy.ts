import { codeOf } from '../cause.ts';
import type { Config } from '../config.ts';
import { DATA_FOLDER_REMEDY } from '../data-folder.ts';

const REMEDIES: [code: RegExp, remedy: string][] = [
  [/^(ENOTFOUND|EAI_AGAIN)$/, 'Check the host name in DATABASE_URL.'],
  [/^28/, 'Check the user and password in DATABASE_URL.'],
  [/^3D000$/, 'Make it with createdb, or correct its name in DATABASE_URL.'],
  [/^42501$/, 'Make the user in DATABASE_URL the owner of the database.'],
  [/^SQLITE_(CANTOPEN|READONLY|PERM)/, DATA_FOLDER_REMEDY],
  [/^SQLITE_FULL/, 'Make room on its disk.'],
  [/^SQLITE_BUSY/, 'Close the other program that has the file open.'],
];

/** What an operator can do about a database that does not open, if the error tells. */
export function databaseRemedy({ databaseUrl }: Config, error: unknown): string | undefined {
  const known = REMEDIES.find(([code]) => code.test(codeOf(error)));
  if (known || !databaseUrl) return known?.[1];
  if (/password must be/.test(String(error))) return 'Add the password to DATABASE_URL.';
  if (/SSL|certificate/i.test(String(error))) return 'Check sslmode in DATABASE_URL.';
  const isUnreachable = /^E[A-Z]+$/.test(codeOf(error)) || /timeout|terminated/.test(String(error));
  return isUnreachable
    ? 'Check that PostgreSQL is running, and the host and port in DATABASE_URL.'
    : undefined;
}
