// A worker thread starts here, so that even loading its script yields the processor to requests.
import { constants, getPriority, setPriority } from 'node:os';

const { PRIORITY_BELOW_NORMAL } = constants.priority;

// Only Linux gives each thread a priority of its own, and only root may raise one.
if (process.platform === 'linux' && getPriority() < PRIORITY_BELOW_NORMAL) {
  setPriority(PRIORITY_BELOW_NORMAL);
}

await import(process.argv[2] ?? '');
