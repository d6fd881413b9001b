import type { RelayReport } from './channel.ts';
import type { Hub } from './hub.ts';
import { findStream } from './listening.ts';
import { createStudio } from './studio.ts';

/** All that routes ask of the hub. It deals in plain values, so that another process can ask too. */
export function createDesk(hub: Hub) {
  const studio = createStudio(hub);
  return {
    openStudio: studio.open,
    receiveAudio: studio.receive,
    closeStudio: studio.close,
    setNowPlaying: (programId: string, title: string) => hub.setNowPlaying(programId, title),
    review: () => hub.review(),
    describeStream(programId: string, relay?: RelayReport) {
      const stream = findStream(hub, programId);
      if (relay) hub.channelOf(programId)?.countRelayed(relay);
      return stream && { name: stream.name, codec: stream.codec, title: stream.channel.title };
    },
  };
}

export type Desk = ReturnType<typeof createDesk>;
