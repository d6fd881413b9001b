import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';

const GLANCE_MS = 3;
/** Under any load, long work still takes a step this often. */
const LONGEST_WAIT_MS = 100;

/**
 * Call it between the steps of long work: it returns once the event loop has time to spare.
 * One turn of the loop would not do, since a page needs several, and would wait a step for each.
 */
export async function giveWay() {
  for (const deadline = performance.now() + LONGEST_WAIT_MS; performance.now() < deadline;) {
    const before = performance.eventLoopUtilization();
    await sleep(GLANCE_MS);
    if (performance.eventLoopUtilization(before).utilization < 0.5) return;
  }
}
