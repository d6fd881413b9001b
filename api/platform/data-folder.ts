import { access, constants, mkdir } from 'node:fs/promises';
import { causeOf } from './cause.ts';
import { StartError, type Config } from './config.ts';

export const DATA_FOLDER_REMEDY =
  'Give the folder and all in it to the user that runs Skywave, or choose another DATA_DIR.';

export async function openDataFolder({ dataDir }: Config) {
  const refuse = (fault: string) => (error: unknown) => {
    throw new StartError(`DATA_DIR cannot be ${fault}. ${causeOf(error)} ${DATA_FOLDER_REMEDY}`);
  };
  await mkdir(dataDir, { recursive: true, mode: 0o700 }).catch(refuse('created'));
  await access(dataDir, constants.R_OK | constants.W_OK).catch(refuse('written'));
}
