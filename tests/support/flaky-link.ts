import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { Transform } from 'node:stream';

/** A way to the server that can be slowed and cut, as a mobile link is. */
export async function openFlakyLink(port: number) {
  const sockets = new Set<Socket>();
  const state = { isUp: true, bytesPerSecond: Infinity };
  const pace = () =>
    new Transform({
      transform(chunk, _encoding, done) {
        if (state.bytesPerSecond === 0) return;
        setTimeout(() => done(null, chunk), (1000 * chunk.length) / state.bytesPerSecond);
      },
    });

  const server = createServer((client) => {
    if (!state.isUp) return void client.destroy();
    const upstream = connect(port, '127.0.0.1');
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ] as const) {
      sockets.add(from);
      from.on('error', () => to.destroy()).on('close', () => sockets.delete(from));
      from.pipe(pace()).pipe(to);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  function cut() {
    state.isUp = false;
    for (const socket of sockets) socket.destroy();
  }
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    limitTo: (bytesPerSecond: number) => void (state.bytesPerSecond = bytesPerSecond),
    cut,
    /** Keeps every connection open, and lets nothing through. */
    hang: () => void (state.bytesPerSecond = 0),
    mend: () => void (state.isUp = true),
    close() {
      cut();
      server.close();
    },
  };
}
