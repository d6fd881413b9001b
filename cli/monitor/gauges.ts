import { Gauge, type Registry } from '@prometheus-io/client';
import { withDeadline } from '../../api/platform/deadline.ts';
import { measureQueue } from '../../api/platform/jobs/failures.ts';
import { SECOND_MS } from '../../api/platform/units.ts';
import type { Backend } from '../backend.ts';

const PATIENCE_MS = 2 * SECOND_MS;

const GAUGES = {
  database_up: 'Whether this process reaches the database.',
  store_up: 'Whether this process reaches the media store.',
  jobs_waiting: 'Jobs of the whole site that are queued or running.',
  jobs_failed: 'Jobs of the whole site that have given up.',
  jobs_oldest_wait_seconds: 'How long the job that is most overdue has been due.',
  live_sources: 'Encoders and studios that are connected to this process.',
  live_listeners: 'Connections to live streams on this process.',
  disk_free_bytes: 'Free space on the disk of DATA_DIR.',
};

type Readings = Record<keyof typeof GAUGES, number | undefined>;

/** A scrape matters most during an outage, so what cannot be read is only left out. */
const ifReadable = <Value>(reading: Promise<Value>) =>
  withDeadline(reading, PATIENCE_MS).catch(() => undefined);

async function read({ platform, monitoring, live }: Backend): Promise<Readings> {
  const [hasDatabase, hasStore, queue, freeBytes] = await Promise.all([
    monitoring.reachesDatabase(),
    monitoring.reachesStore(),
    ifReadable(measureQueue(platform.db)),
    ifReadable(platform.scratch.freeBytes()),
  ]);
  const { sources, listeners } = live.countConnections();
  const overdueMs = Math.max(0, Date.now() - (queue?.first_due_at ?? Infinity));
  return {
    database_up: Number(hasDatabase),
    store_up: Number(hasStore),
    jobs_waiting: queue?.queued_count,
    jobs_failed: queue?.failed_count,
    jobs_oldest_wait_seconds: queue && overdueMs / SECOND_MS,
    live_sources: sources,
    live_listeners: listeners,
    disk_free_bytes: freeBytes,
  };
}

/** Registers the gauges, and gives the function that brings them up to date. */
export function watchBackend(backend: Backend, register: Registry) {
  const gauges = Object.entries(GAUGES).map(([key, help]) => ({
    key: key as keyof Readings,
    gauge: new Gauge({ name: `skywave_${key}`, help, registers: [register] }),
  }));

  return async () => {
    const readings = await read(backend);
    for (const { key, gauge } of gauges) {
      const value = readings[key];
      if (value === undefined) gauge.remove();
      else gauge.set(value);
    }
  };
}
