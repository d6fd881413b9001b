import { expect, test, vi } from 'vitest';
import { createClient } from './client.ts';

/** A client whose server answers each call with the next status, and 200 after that. */
function clientOf(statuses = [], transport = {}) {
  const calls = [];
  let csrfToken;
  const client = createClient({
    readCsrfToken: () => csrfToken,
    async fetch(path, { method = 'GET', headers }) {
      calls.push(
        [method, path, headers.get('x-xsrf-token'), headers.get('authorization')]
          .filter(Boolean)
          .join(' '),
      );
      const status = statuses.shift() ?? 200;
      if (status === 0) throw new TypeError('offline');
      if (path === '/api/csrf-cookie') csrfToken = 'csrf';
      return Response.json({ detail: `Answer ${status}` }, { status });
    },
    ...transport,
  });
  return { client, calls };
}

test.each([408, 409, 425, 429, 500, 502, 503, 504])(
  'a read is retried once on %i, a write never',
  async (status) => {
    const { client, calls } = clientOf([status, status, status], { bearerToken: 'abc' });
    await expect(client.get('/a')).rejects.toMatchObject({ status, message: `Answer ${status}` });
    await expect(client.post('/b')).rejects.toMatchObject({ status });
    expect(calls).toEqual([
      'GET /api/a Bearer abc',
      'GET /api/a Bearer abc',
      'POST /api/b Bearer abc',
    ]);
  },
);

test('other refusals are not retried', async () => {
  const { client, calls } = clientOf([404]);
  await expect(client.get('/a')).rejects.toMatchObject({ status: 404 });
  expect(calls).toHaveLength(1);
});

test('the CSRF cookie is fetched when missing, and always before login and registration', async () => {
  const { client, calls } = clientOf();
  for (const path of ['/a', '/b', '/login', '/register']) await client.post(path);
  const fetched = 'GET /api/csrf-cookie';
  expect(calls).toEqual([
    fetched,
    'POST /api/a csrf',
    'POST /api/b csrf',
    fetched,
    'POST /api/login csrf',
    fetched,
    'POST /api/register csrf',
  ]);
});

test('a failed CSRF fetch is only logged', async () => {
  const logged = vi.spyOn(console, 'error').mockReturnValue();
  await expect(clientOf([404]).client.post('/login')).resolves.toEqual({ detail: 'Answer 200' });
  expect(logged).toHaveBeenCalledOnce();
  logged.mockRestore();
});

test('a refusal ends the session, and a lost connection does not', async () => {
  const onSignedOut = vi.fn();
  const { client } = clientOf([0, 0, 401], { onSignedOut });
  await expect(client.get('/user')).rejects.toMatchObject({ status: 0 });
  expect(onSignedOut).not.toHaveBeenCalled();
  await expect(client.get('/user')).rejects.toMatchObject({ status: 401 });
  expect(onSignedOut).toHaveBeenCalledOnce();
});
