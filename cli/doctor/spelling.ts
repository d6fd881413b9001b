import { parseEnv } from 'node:util';
import distance from 'leven';
import { SETTING_NAMES } from '../../api/platform/settings-schema.ts';
import { warning, type Finding } from './finding.ts';

const KNOWN = [...SETTING_NAMES, 'DEMO_DATA_DIR'];

/** What other programs call our settings. */
const FOREIGN_NAMES: [RegExp, string][] = [
  [/^((APP|BASE|PUBLIC|ROOT)_URL|URL|DOMAIN)$/, 'SITE_URL'],
  [/^(DB_(URL|HOST)|POSTGRES_URL|DATABASE(_HOST)?)$/, 'DATABASE_URL'],
  [/^(SMTP|MAIL)_(HOST|SERVER|PORT|USER(NAME)?|PASS(WORD)?)$/, 'SMTP_URL'],
  [/^(SMTP_FROM|EMAIL_FROM|FROM_EMAIL)$/, 'MAIL_FROM'],
  [/^TRUST(ED)?_PROX(Y|IES)$/, 'TRUSTED_PROXIES'],
  [/^DATA_(PATH|FOLDER|DIRECTORY)$/, 'DATA_DIR'],
];

const nearTo = (name: string) =>
  KNOWN.map((known) => ({ known, edits: distance(name, known) }))
    .filter(({ known, edits }) => edits <= (known.includes('_') ? 2 : 1))
    .toSorted((one, other) => one.edits - other.edits)[0]?.known;

function meantInFile(name: string) {
  const bare = name.toUpperCase().replace(/^SKYWAVE_/, '');
  return FOREIGN_NAMES.find(([foreign]) => foreign.test(bare))?.[1] ?? nearTo(bare);
}

/**
 * Finds settings that are silently ignored or cut short. The environment is full of other
 * programs' names, so there only a slip in a long name counts.
 */
export function* checkSpelling(envFile: string, names: string[]): Iterable<Finding> {
  const inFile = Object.keys(parseEnv(envFile));
  for (const name of new Set([...inFile, ...names])) {
    if (KNOWN.includes(name)) continue;
    const isInFile = inFile.includes(name);
    const meant = isInFile ? meantInFile(name) : name.includes('_') && nearTo(name);
    if (!meant) continue;
    const where = isInFile ? '.env' : 'the environment';
    yield warning(`${name} in ${where} is not a setting, and is ignored.`, `Use ${meant}.`);
  }

  for (const [, name = ''] of envFile.matchAll(/^(?:export +)?(\w+) *= *(?!["'`])[^\s#]+#/gm)) {
    if (!KNOWN.includes(name)) continue;
    yield warning(`${name} in .env ends at its "#", which starts a comment.`, 'Put it in quotes.');
  }
}
