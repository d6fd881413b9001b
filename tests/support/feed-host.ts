// Another podcast host, on loopback:
//
//   const host = await startFeedHost();
//   const feed_url = host.serve('/feed.xml', rss({ items: [item({ title: 'Pilot' })] }));
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { onTestFinished } from 'vitest';
import { bodyOf, type Caller } from './api-caller.ts';

export { item, rss } from './rss.ts';

type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

export async function openFeedHost() {
  const answers = new Map<string, Handler>();
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    requests.push(request);
    const answer = answers.get(request.url) ?? answers.get(request.url.split('?')[0]);
    if (answer) answer(request, response);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const origin = `http://127.0.0.1:${server.address().port}`;

  /** Sets what the path answers from now on, and gives its address. */
  function serve(path: string, content: string | Buffer | Handler, headers = {}, status = 200) {
    const fixed: Handler = (_, response) => response.writeHead(status, headers).end(content);
    answers.set(path, typeof content === 'function' ? content : fixed);
    return origin + path;
  }

  return {
    origin,
    serve,
    close: () => server.close().closeAllConnections(),
    redirect: (path: string, location: string, status = 301) =>
      serve(path, '', { location }, status),
    requestsFor: (path: string) => requests.filter(({ url }) => url === path),
  };
}

/** For Vitest: it is closed when the test ends. */
export async function startFeedHost() {
  const host = await openFeedHost();
  onTestFinished(host.close);
  return host;
}

export const registerFeed = async (admin: Caller, feed_url: string) =>
  bodyOf(await admin.post('/api/podcasts', { feed_url }));

/** Every episode of the program, newest first. */
export async function episodesOf(caller: Caller, programId: string) {
  const episodes = [];
  for (let cursor = ''; cursor !== null;) {
    const path = `/api/episodes?program_id=${programId}&limit=100&cursor=${cursor}`;
    const page = bodyOf(await caller.get(path));
    episodes.push(...page.data);
    cursor = page.next_cursor;
  }
  return episodes;
}
