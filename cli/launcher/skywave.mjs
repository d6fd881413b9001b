#!/usr/bin/env node
import { openProject } from './project.mjs';
import { reportFailure } from './report.mjs';
import { runServer } from './server.mjs';

const args = process.argv.slice(2);

try {
  await runServer(await openProject(), args.length > 0 ? args : ['serve']);
} catch (error) {
  reportFailure(error);
}
