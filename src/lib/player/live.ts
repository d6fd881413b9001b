import type { Broadcast, OnAir } from '../api/calls/live.ts';
import { artOf, type Track } from './track.ts';

const STATION_PATH = '/stream';

/** Named by the program, not the broadcast, so that its next show is still the same track. */
export const liveTrackOf = (broadcast: Broadcast): Track => ({
  id: `live-${broadcast.program_id}`,
  title: broadcast.title,
  programTitle:
    broadcast.title === broadcast.program.title ? 'Live radio' : broadcast.program.title,
  src: broadcast.listen_path,
  durationSeconds: 0,
  ...artOf(broadcast.cover),
});

export const stationTrackOf = (siteName: string, carried: Broadcast): Track => ({
  ...liveTrackOf(carried),
  id: 'live-station',
  title: siteName,
  src: STATION_PATH,
});

/** The broadcast that a live track is playing now. */
export const broadcastOf = ({ src }: Track, { sources, station }: OnAir) =>
  sources.find(({ listen_path, program_id }) =>
    src === STATION_PATH ? program_id === station.program_id : listen_path === src,
  );
