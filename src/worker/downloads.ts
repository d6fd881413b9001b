import type { RouteHandlerCallbackOptions, RouteMatchCallbackOptions } from 'workbox-core';
import { registerRoute } from 'workbox-routing';
import { findKept } from '../lib/downloads/pieces.ts';
import { deviceSourceOf } from '../lib/player/device-source.ts';
import { after } from './after.ts';
import { downloadedAudio } from './downloaded-audio.ts';

const EXTRA = /^\/api\/episodes\/[^/]+\/(chapters|transcript|waveform)$/;
const EXTRA_AFTER_MS = 3000;

const episodeIdOf = ({ pathname }: URL) => pathname.split('/')[3] ?? '';

const answerAudio = ({ request, url }: RouteHandlerCallbackOptions) =>
  downloadedAudio(episodeIdOf(url), request);

/** The network first, since chapters and transcripts can be edited. */
async function answerExtra({ request, url }: RouteHandlerCallbackOptions) {
  const kept = await findKept(episodeIdOf(url), url.pathname);
  if (!kept) return fetch(request);
  const fresh = await Promise.race([fetch(request).catch(() => undefined), after(EXTRA_AFTER_MS)]);
  return fresh?.ok ? fresh : kept;
}

const isDownload = ({ url, sameOrigin }: RouteMatchCallbackOptions) =>
  sameOrigin && url.pathname + url.search === deviceSourceOf(episodeIdOf(url));

export function answerDownloads() {
  registerRoute(isDownload, answerAudio);
  registerRoute(isDownload, answerAudio, 'HEAD');
  registerRoute(({ url, sameOrigin }) => sameOrigin && EXTRA.test(url.pathname), answerExtra);
}
