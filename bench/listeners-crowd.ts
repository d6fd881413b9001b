// The audience, in a process of its own. Says when all have called, then answers each message
// with a tally, whose bytes are those since the last one.
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Tally {
  connected: number;
  dropped: number;
  leastBytes: number;
}

const JOINS_PER_SECOND = 250;

const [address = '', size] = process.argv.slice(2);
const { hostname, host, port, pathname } = new URL(address);
const buffer = Buffer.alloc(128 * 1024);

function listen() {
  const listener = { isAnswered: false, isConnected: false, isClosed: false, bytes: 0 };
  function callback(length: number) {
    if (!listener.isAnswered) listener.isConnected = buffer.toString('latin1', 9, 12) === '200';
    listener.isAnswered = true;
    listener.bytes += length;
    return true;
  }
  connect({ host: hostname, port: Number(port), onread: { buffer, callback } })
    .on('error', () => undefined)
    .on('close', () => (listener.isClosed = true))
    .write(`GET ${pathname} HTTP/1.1\r\nHost: ${host}\r\n\r\n`);
  return listener;
}

const crowd: ReturnType<typeof listen>[] = [];
process.on('disconnect', () => process.exit());
process.on('message', () => {
  const connected = crowd.filter(({ isConnected }) => isConnected);
  process.send?.({
    connected: connected.length,
    dropped: connected.filter(({ isClosed }) => isClosed).length,
    leastBytes: Math.min(...connected.map(({ bytes }) => bytes)),
  } satisfies Tally);
  for (const listener of crowd) listener.bytes = 0;
});

while (crowd.length < Number(size)) {
  crowd.push(listen());
  await sleep(1000 / JOINS_PER_SECOND);
}
process.send?.('called');
