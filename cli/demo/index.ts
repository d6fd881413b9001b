import type { Settings } from '../../api/platform/config.ts';
import type { Backend } from '../backend.ts';
import { serve } from '../serve.ts';
import { stopSignal } from '../shutdown.ts';
import { demoConfig } from './config.ts';
import { ADMIN, CREATORS, emailOf, PASSWORD } from './content/members.ts';
import { claimFolder, markSeeded } from './folder.ts';
import { runNightShow } from './night-show.ts';
import { seedStation } from './seed.ts';

const LOGINS = `  This is a sample station. Sign in with the password ${PASSWORD}
    as the admin:  ${emailOf(ADMIN)}
    as a creator:  ${emailOf(CREATORS.mara)}
  Anyone who can reach this port can use these logins, so keep nothing real here.
  To start afresh, stop the demo and delete its data folder.
`;

export async function serveDemo(settings: Settings) {
  const config = demoConfig(settings);
  const state = await claimFolder(config.dataDir);
  if (state === 'interrupted') console.log('The last seeding was interrupted. Starting over.');

  let opened: Backend | undefined;
  await serve(config, {
    roles: ['web', 'api', 'worker', 'live'],
    async prepare(backend) {
      opened = backend;
      if (state === 'seeded') return;
      console.log(`Making the sample station in ${config.dataDir}. This happens only once.`);
      await seedStation(backend, { report: (step) => console.log(`  ${step}`), leaveJobs: true });
      await markSeeded(config.dataDir);
      console.log(
        'Episodes become MP3 over the next minute, newest first. Until then they play as large WAV files.',
      );
    },
  });
  console.log(LOGINS);

  // Only now, because nothing can go on air before the live role has started.
  if (opened) void runNightShow(opened, { signal: stopSignal() });
}
