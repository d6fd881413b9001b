import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  parseConfig,
  readEnvFile,
  readSettings,
  StartError,
  type Config,
} from '../../api/platform/config.ts';
import { DATA_FOLDER_REMEDY } from '../../api/platform/data-folder.ts';
import { VERSION } from '../../api/platform/version.ts';
import { chooseRoles, type Role } from '../serve.ts';
import { checkApi } from './api.ts';
import { checkDataFolder } from './data-folder.ts';
import { checkDatabase } from './database.ts';
import { checkFfmpeg } from './ffmpeg.ts';
import { fault, ok } from './finding.ts';
import { checkMail } from './mail.ts';
import { checkPorts } from './ports.ts';
import { openReport } from './report.ts';
import { checkAddresses } from './site-address.ts';
import { checkSpelling } from './spelling.ts';
import { checkStorage } from './storage.ts';

interface Options {
  role?: string;
  mailTo?: string;
}

/** Tells whether the set-up is free of faults. */
export async function runDoctor({ role, mailTo }: Options) {
  console.log(`Skywave ${VERSION} on Node ${process.versions.node}`);
  const file = resolve('.env');
  console.log(
    existsSync(file)
      ? `Settings come from the environment and ${file}.`
      : `Settings come from the environment alone, since there is no ${file}.`,
  );
  const report = openReport();
  const settings = readSettings();
  const misspelt = [...checkSpelling(readEnvFile(), Object.keys(settings))];

  let config: Config;
  let roles: Role[];
  try {
    config = parseConfig(settings);
    roles = chooseRoles(role, config);
  } catch (error) {
    if (!(error instanceof StartError)) throw error;
    const faults = error.message.split('\n').map((line) => fault(line));
    await report.section('Settings', [...faults, ...misspelt]);
    console.log('\nThe other checks need valid settings.');
    return report.close();
  }

  const valid = ok(`All values are valid, for the roles ${roles.join(', ')}.`);
  await report.section('Settings', [valid, ...misspelt, ...checkAddresses(config, settings)]);
  await report.section('Data folder', checkDataFolder(config), DATA_FOLDER_REMEDY);
  if (roles.some((name) => name !== 'web')) {
    await report.section('Database', checkDatabase(config), 'Check that the database is running.');
    await report.section('Storage', checkStorage(config), 'Check that the storage can be reached.');
    await report.section('Mail', checkMail(config, mailTo), 'Check the host and port in SMTP_URL.');
    await report.section('ffmpeg', checkFfmpeg(config, settings), 'Check FFMPEG_PATH.');
  }
  if (roles.some((name) => name !== 'worker') || config.monitorPort) {
    await report.section('Ports', checkPorts(config, roles), 'Check HOST and LIVE_HOST.');
  }
  if (config.apiUrl && !roles.includes('api')) {
    await report.section('API', checkApi(config, config.apiUrl), 'Check API_URL.');
  }
  return report.close();
}
