import { parentPort, workerData } from 'node:worker_threads';
import { parse, type ParseTask } from './parsers.ts';

parentPort?.postMessage(parse(workerData as ParseTask));
