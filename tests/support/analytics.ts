import { bodyOf, createEpisode, openSite } from './api.ts';
import { mp3File } from './audio.ts';

/** The bytes in a second of the generated MP3. */
export const SECOND = 16_000;

/** A site with one episode. Requests are made in process, so an address is only a label. */
export async function openCountedSite(seconds = 120, settings = {}) {
  const site = await openSite(settings);
  const ada = await site.member('ada');
  const episode = await createEpisode(ada, { audio: await mp3File({ seconds }) });

  async function fetchAs(clientAddress: string, agent: string, { audio_path }, options = {}) {
    const { method, stopAfter = Infinity, from = site, ...given } = options;
    const headers = { ...given, ...(agent && { 'user-agent': agent }) };
    const response = await from.app.request(audio_path, { method, headers }, { clientAddress });
    let received = 0;
    for await (const chunk of response.body ?? []) {
      if ((received += chunk.length) >= stopAfter) break;
    }
    return response;
  }

  async function numbersOf({ id }, period = '30d') {
    await site.analytics.flush();
    return bodyOf(await ada.get(`/api/analytics/episode/${id}/listeners?period=${period}`));
  }

  return { site, ada, episode, fetchAs, numbersOf };
}
