import { parentPort, workerData } from 'node:worker_threads';
import { cutTranscript, type Cut } from './cut.ts';
import type { Label } from './read.ts';

const { bytes, label, cut } = workerData as { bytes: Uint8Array; label: Label; cut: Cut };
parentPort?.postMessage(cutTranscript(bytes, label, cut));
