// A push service and its browsers, written from RFC 8291 and 8292 and not with the sender's library.
import {
  createDecipheriv,
  createECDH,
  createPublicKey,
  hkdfSync,
  randomBytes,
  verify,
  type ECDH,
} from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

const bytes = (base64url: string) => Buffer.from(base64url, 'base64url');

function newKeys() {
  const pair = createECDH('prime256v1');
  pair.generateKeys();
  return { pair, auth: randomBytes(16) };
}

export const subscriptionAt = (endpoint: string, { pair, auth } = newKeys()) => ({
  endpoint,
  keys: { p256dh: pair.getPublicKey('base64url'), auth: auth.toString('base64url') },
});

function decrypt(body: Buffer, { pair, auth }: { pair: ECDH; auth: Buffer }) {
  const [salt, senderKey, record] = [
    body.subarray(0, 16),
    body.subarray(21, 86),
    body.subarray(86),
  ];
  const info = Buffer.concat([Buffer.from('WebPush: info\0'), pair.getPublicKey(), senderKey]);
  const material = Buffer.from(hkdfSync('sha256', pair.computeSecret(senderKey), auth, info, 32));
  const derive = (name: string, length: number) =>
    Buffer.from(hkdfSync('sha256', material, salt, `Content-Encoding: ${name}\0`, length));
  const cipher = createDecipheriv('aes-128-gcm', derive('aes128gcm', 16), derive('nonce', 12));
  cipher.setAuthTag(record.subarray(-16));
  const padded = Buffer.concat([cipher.update(record.subarray(0, -16)), cipher.final()]);
  return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)).toString());
}

function isSigned(authorization: string, siteKey: string, origin: string) {
  const [, head, claims, signature, named] =
    /^vapid t=(.+)\.(.+)\.(.+), k=(.+)$/.exec(authorization) ?? [];
  if (named !== siteKey) return false;
  const [x, y] = [1, 33].map((at) => bytes(siteKey).toString('base64url', at, at + 32));
  const key = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
  const { aud, exp, sub } = JSON.parse(bytes(claims).toString());
  const hoursLeft = (exp - Date.now() / 1000) / 3600;
  return (
    verify(
      'sha256',
      Buffer.from(`${head}.${claims}`),
      { key, dsaEncoding: 'ieee-p1363' },
      bytes(signature),
    ) &&
    aud === origin &&
    hoursLeft > 0 &&
    hoursLeft <= 24 &&
    /^(https|mailto):/.test(sub)
  );
}

type Reply = [status: number, headers?: Record<string, string>];

export async function openPushService(siteKey: string) {
  const devices = new Map<string, ReturnType<typeof newDevice>>();
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    const device = devices.get(request.url ?? '');
    if (!device) return response.writeHead(404).end();
    device.requestCount += 1;
    if (!isSigned(request.headers.authorization ?? '', siteKey, origin))
      return response.writeHead(403).end();
    if (body.length > 4096) return response.writeHead(413).end();
    const [status, headers] = (await device.replies.shift()) ?? [201];
    const { ttl, urgency, topic } = request.headers;
    if (status === 201)
      device.received.push({ message: decrypt(body, device.keys), ttl, urgency, topic });
    response.writeHead(status, headers).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  function newDevice(path: string, replies: (Reply | Promise<Reply>)[]) {
    const keys = newKeys();
    const subscription = subscriptionAt(origin + path, keys);
    return { keys, subscription, replies, received: [], requestCount: 0 };
  }

  return {
    /** The service gives it these replies first, and then accepts. */
    addDevice(...replies: (Reply | Promise<Reply>)[]) {
      const path = `/device/${devices.size}`;
      const device = newDevice(path, replies);
      devices.set(path, device);
      return device;
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
