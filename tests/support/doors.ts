import { once } from 'node:events';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { bodyOf, createCaller } from './api-caller.ts';
import { PASSWORD } from './server.ts';

/** A way into a site, over TLS or not, for a visitor who has a loopback address of their own. */
export function doorTo(
  { origin, certificate }: { origin: string; certificate?: Buffer },
  localAddress = '127.0.0.2',
) {
  const begin = (method: string, path: string, headers = {}) =>
    (certificate ? httpsRequest : httpRequest)(origin + path, {
      method,
      headers,
      localAddress,
      ca: certificate,
    });

  async function send(path: string, init: RequestInit) {
    const request = new Request(origin + path, init);
    const content = Buffer.from(await request.arrayBuffer());
    const outgoing = begin(request.method, path, Object.fromEntries(request.headers));
    const [answer] = (await once(outgoing.end(content), 'response')) as [IncomingMessage];
    const headers = Object.entries(answer.headersDistinct).flatMap(([name, values]) =>
      values.map((value) => [name, value]),
    );
    const body = await buffer(answer);
    return new Response(body.length > 0 ? body : null, { status: answer.statusCode, headers });
  }

  async function browser() {
    const caller = createCaller(send, { keepsCookies: true });
    await caller.get('/api/csrf-cookie');
    const submit = (path: string, fields = {}, headers = {}) => {
      const form = new URLSearchParams({ ...fields, _csrf: caller.cookies.get('XSRF-TOKEN') });
      return caller.post(path, form, headers);
    };
    return { ...caller, submit };
  }

  return {
    begin,
    browser,
    guest: createCaller(send),
    as: ({ token }: { token: string }) => createCaller(send, { token }),

    async logIn(email: string) {
      const login = await (await browser()).post('/api/login', { email, password: PASSWORD });
      const { token } = bodyOf(login);
      return { ...createCaller(send, { token }), token };
    },

    /** A listener, who stays until the stream or the test ends. */
    async tuneIn(path: string) {
      const request = begin('GET', path).on('error', () => undefined);
      onTestFinished(() => void request.destroy());
      const [answer] = (await once(request.end(), 'response')) as [IncomingMessage];
      let heardBytes = 0;
      answer.on('data', (bytes) => (heardBytes += bytes.length)).on('error', () => undefined);
      const closed = new Promise((resolve) => answer.on('close', resolve));
      return { headers: answer.headers, heardBytes: () => heardBytes, closed };
    },
  };
}
