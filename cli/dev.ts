// The site from its sources, with hot reload, behind the same front door as in production.
import type { IncomingMessage } from 'node:http';
import { dev } from 'astro';
import type { Plugin } from 'vite';
import { parseConfig, readSettings } from '../api/platform/config.ts';
import { createLog } from '../api/platform/log.ts';
import { openBackend } from './backend.ts';
import { composeBanner } from './banner.ts';
import { localApi } from './front-door/api-link.ts';
import { frontDoor } from './front-door/index.ts';
import { openLive } from './open-live.ts';
import { stopOnSignal } from './shutdown.ts';

const config = parseConfig(readSettings());
const log = createLog(config);
const backend = await openBackend(config, log);

const toAstro = new WeakMap<IncomingMessage, () => void>();
const door = frontDoor({
  config,
  log,
  api: localApi(backend),
  pages(request, _response, locals) {
    Reflect.set(request, Symbol.for('astro.locals'), locals);
    toAstro.get(request)?.();
  },
});

const mountFrontDoor: Plugin = {
  name: 'skywave:front-door',
  configureServer({ middlewares }) {
    middlewares.use((request, response, next) => {
      toAstro.set(request, next);
      door(request, response);
    });
  },
};

const site = await dev({
  server: { host: config.host, port: config.port },
  vite: { plugins: [mountFrontDoor], server: { strictPort: true } },
});
backend.worker.start();
stopOnSignal(log, async () => {
  await site.stop();
  await backend.close();
});
console.log(await composeBanner(config, backend, await openLive(backend)));
