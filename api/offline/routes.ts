import { getEpisode } from '../episodes/index.ts';
import { Problem } from '../platform/http/problem.ts';
import { route } from '../platform/http/route.ts';
import { networkOf } from '../platform/network.ts';
import { spendAttempt } from '../platform/rate-limits.ts';
import { HOUR_MS } from '../platform/units.ts';
import { passOn } from './pass-on.ts';
import { takeSlot } from './slots.ts';

/** Each resumption counts, and a train has many tunnels. */
const FROM_ONE_ADDRESS = { name: 'outside-download', hits: 120, windowMs: HOUR_MS };

export const routes = [
  route({
    method: 'get',
    path: '/episodes/{id}/download',
    summary: "A public episode's audio for a script to keep, passed on if it is at an outside host",
    access: 'anyone',
    produces: 'audio/*',
    async handle({ platform, params, clientAddress, http }) {
      const { audio_path, is_outside } = await getEpisode(platform, null, params.id);
      if (!is_outside) return http.redirect(audio_path);
      if (!platform.config.outsideDownloads)
        throw new Problem(403, 'This site does not download episodes from other hosts.');
      await spendAttempt(platform, FROM_ONE_ADDRESS, clientAddress);
      return passOn(
        platform.config,
        audio_path,
        http.req.raw,
        takeSlot(platform, networkOf(clientAddress)),
      );
    },
  }),
];
