import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { startServer } from '../support/server.ts';

test('a page ends with 500 even when the layout fails, and the error page with it', async () => {
  // The app bar cannot draw this member's picture.
  const everything = JSON.stringify({ id: 'a', user_id: 'a', name: 'A', logo: null, avatar: 5 });
  const api = createServer((_, response) =>
    response.setHeader('content-type', 'application/json').end(everything),
  ).listen(0, '127.0.0.1');
  onTestFinished(() => api.close().closeAllConnections());
  await once(api, 'listening');
  const web = await startServer({ API_URL: `http://127.0.0.1:${api.address().port}` });
  onTestFinished(() => web.stop('SIGKILL'));

  const response = await fetch(`${web.origin}/help`, { headers: { cookie: 'auth-token=any' } });
  expect(response.status).toBe(500);
  expect(await response.text()).not.toContain('avatar');
});
