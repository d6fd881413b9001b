import type { Feature } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { closeAbandoned } from './broadcasts.ts';
import { controlRoutes } from './control-routes.ts';
import { Hub } from './hub.ts';
import { listenerRoutes } from './listener-routes.ts';
import { openLivePort } from './live-port.ts';
import { stationRoutes } from './station-routes.ts';
import { studioRoutes } from './studio-routes.ts';

export function createLive(platform: Platform) {
  const hub = new Hub(platform);
  let livePort: Awaited<ReturnType<typeof openLivePort>> | undefined;
  const startedAt = Date.now();
  let closing: Promise<unknown> | undefined;
  const routes = [
    ...listenerRoutes(hub),
    ...studioRoutes(hub),
    ...stationRoutes(hub),
    ...controlRoutes(hub, () => livePort?.port),
  ];

  const feature: Feature = { name: 'Live', routes };

  return {
    feature,
    countConnections: () => hub.countConnections(),

    /** Opens the port for encoders and relays, and gives its number. */
    async listen(): Promise<number> {
      livePort = await openLivePort(hub);
      // Having the port shows that the process before this one is gone.
      await closeAbandoned(platform.db, startedAt);
      return livePort.port;
    },

    /**
     * Ends every broadcast in good order, so that its recording is complete. The port goes last, or
     * its encoders would seem to have signed off.
     */
    close: () => (closing ??= hub.close().finally(() => livePort?.close())),
  };
}

export { listOnAir } from './broadcasts.ts';
export { broadcastSchema } from './schemas.ts';
export type {
  Broadcast,
  ControlRoom,
  OnAir,
  PastBroadcast,
  ServerStatus,
  StationProgram,
  StreamKey,
} from './schemas.ts';
