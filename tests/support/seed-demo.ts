// Fills the given folder with the demo's whole station, but with seconds of sound in each episode.
import { createLog } from '../../api/platform/log.ts';
import { openBackend } from '../../cli/backend.ts';
import { demoConfig } from '../../cli/demo/config.ts';
import { claimFolder, markSeeded } from '../../cli/demo/folder.ts';
import { seedStation } from '../../cli/demo/seed.ts';

const config = {
  ...demoConfig({ DEMO_DATA_DIR: process.argv[2], LOG_LEVEL: 'silent' }),
  ffmpegPath: 'no-ffmpeg',
};
await claimFolder(config.dataDir);
const backend = await openBackend(config, createLog(config));
await seedStation(backend, { maxAudioSeconds: 2 });
await backend.close();
await markSeeded(config.dataDir);
