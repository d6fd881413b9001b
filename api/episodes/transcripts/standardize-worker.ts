import { readFile } from 'node:fs/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { standardize } from './standardize.ts';

const { path, language } = workerData as { path: string; language: string };
parentPort?.postMessage(standardize(await readFile(path), language));
