import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { decodeSavedText, StartError } from '../../api/platform/config.ts';

const MOVABLE = /^(DATABASE_URL|S3_[A-Z_]+)$/;

/** What a move changes: the words `NAME=value`, over those in the file. */
export async function readNewSettings(words: string[], file: string | undefined) {
  if (file && !existsSync(file)) throw new StartError(`There is no file ${resolve(file)}.`);
  const content = file && (await readFile(file));
  const inFile = Object.entries(content ? parseEnv(decodeSavedText(content)) : {});
  const given = words.map((word) => {
    const [, name = '', value] = /^([^=]*)=(.*)$/s.exec(word) ?? [];
    if (MOVABLE.test(name)) return [name, value] as const;
    throw new StartError('A move takes DATABASE_URL and the S3_ settings, each as NAME=value.');
  });
  // The file may be the site's whole next .env.
  const settings = [...inFile.filter(([name]) => MOVABLE.test(name)), ...given];
  if (settings.length > 0) return Object.fromEntries(settings);
  throw new StartError('Say where to, as in: skywave move DATABASE_URL=postgres://db/skywave');
}

/** Passwords are left out, since the output may end up in a log. */
export function describeSetting([name, value = '']: [string, string | undefined]) {
  if (!value) return `  ${name} (remove it)`;
  if (name.includes('SECRET')) return `  ${name}=***`;
  return `  ${name}=${value.replace(/(?<=\/\/[^:/]*:).*(?=@)|(?<=password=)[^&]*/g, '***')}`;
}
