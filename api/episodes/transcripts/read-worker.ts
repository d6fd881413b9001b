import { parentPort, workerData } from 'node:worker_threads';
import { readTranscript, type Label } from './read.ts';

const { bytes, label } = workerData as { bytes: Uint8Array; label: Label };
parentPort?.postMessage(readTranscript(bytes, label));
