import type { Feature } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { startShipping } from '../recordings/index.ts';
import { internalApp } from './cluster/internal-app.ts';
import { Lease } from './cluster/lease.ts';
import { ownAddress } from './cluster/own-address.ts';
import { Switchboard } from './cluster/switchboard.ts';
import { controlRoutes } from './control-routes.ts';
import { createDesk } from './desk.ts';
import { Hub } from './hub.ts';
import { listenerRoutes } from './listener-routes.ts';
import { openLivePort } from './live-port.ts';
import { sweepRefusals } from './refusals.ts';
import { stationRoutes } from './station-routes.ts';
import { studioRoutes } from './studio-routes.ts';

export function createLive(platform: Platform) {
  const hub = new Hub(platform);
  const desk = createDesk(hub);
  const lease = new Lease(platform, () => hub.endAll());
  const switchboard = new Switchboard(hub, desk, lease);
  let livePort: Awaited<ReturnType<typeof openLivePort>> | undefined;
  let shipping: ReturnType<typeof startShipping>;
  let closing: Promise<void> | undefined;
  const routes = [listenerRoutes, studioRoutes, stationRoutes, controlRoutes].flatMap((routesOf) =>
    routesOf(switchboard),
  );

  const feature: Feature = { name: 'Live', routes, jobs: [sweepRefusals] };

  /** The port goes after the shows, or its encoders would seem to have signed off. */
  async function close() {
    switchboard.close();
    await hub.close().finally(() => Promise.all([livePort?.close(), lease.release()]));
    await shipping?.stop();
  }

  return {
    feature,
    countConnections: () => hub.countConnections(switchboard.relayedChannels),
    internalApp: internalApp(hub, desk, lease),
    isStandingBy: () => !lease.isHeld,

    /** Opens the port for encoders and relays, and gives its number. */
    async listen(): Promise<number> {
      livePort = await openLivePort(hub, lease);
      return livePort.port;
    },

    /** Begins to carry broadcasts, or stands by while another process does. */
    async start() {
      shipping = startShipping(platform);
      await lease.seek(ownAddress(platform.config, livePort?.port));
    },

    /** Ends every broadcast in good order, so that its recording is complete. */
    close: () => (closing ??= close()),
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
