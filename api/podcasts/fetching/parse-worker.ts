import { parentPort, workerData } from 'node:worker_threads';
import { parseFeed, type ParseTask } from './parse.ts';

parentPort?.postMessage(parseFeed(workerData as ParseTask));
