import { chromium } from '@playwright/test';
import { PROGRAMS } from '../cli/demo/content/station.ts';
import { renderCover } from '../cli/demo/covers/render.ts';
import { bodyOf, formOf } from '../tests/support/api-caller.ts';
import { createEpisode } from '../tests/support/api-content.ts';
import { mp3File } from '../tests/support/audio.ts';
import { LAUNCH_OPTIONS } from '../tests/support/browser.ts';
import { ADMIN, startServer, type Server } from '../tests/support/server.ts';
import { reportFirstSound } from './slow-phone.ts';

/** The sample station's programs and notes, ending with a 30-minute MP3 at 128 kb/s. */
async function publishStation(site: Server) {
  const member = await site.addMember();
  const [short, long] = [await mp3File({ seconds: 5 }), await mp3File({ seconds: 1800 })];
  const programs = [];
  for (const { title, cover, episodes } of PROGRAMS) {
    const art = cover && { cover: Buffer.from(await renderCover(cover)) };
    programs.push({
      id: bodyOf(await member.post('/api/programs', formOf({ title, ...art }))).id,
      episodes,
    });
  }

  let newest;
  // In rounds, so that the page's lists show as many different covers as they can.
  for (let round = 4; round >= 0; round -= 1) {
    for (const [index, { id, episodes }] of programs.entries()) {
      const { title, notes } = episodes[round % episodes.length];
      const isMeasured = round === 0 && index === programs.length - 1;
      const episode = await createEpisode(member, {
        program_id: id,
        title,
        description: notes,
        audio: isMeasured ? long : short,
      });
      if (isMeasured) newest = episode;
    }
  }
  return `${site.origin}/episodes/${newest.id}`;
}

export async function firstSound() {
  const site = await startServer(ADMIN);
  const browser = await chromium.launch(LAUNCH_OPTIONS);
  try {
    await reportFirstSound(browser, await publishStation(site));
  } finally {
    await browser.close();
    await site.stop();
  }
}
