import { connect } from 'node:net';
import { mp3Stream } from './streams.ts';

/** An encoder that is four seconds into its show, and goes on in real time. */
export function broadcast({ port, mount, password }, stream = mp3Stream) {
  const socket = connect(Number(port), '127.0.0.1')
    .on('error', () => undefined)
    .resume();
  socket.write(
    `PUT ${mount} HTTP/1.1\r\nAuthorization: Basic ${btoa(`source:${password}`)}\r\n\r\n`,
  );
  socket.write(stream({ seconds: 4 }));
  const pace = setInterval(() => socket.write(stream({ seconds: 0.5 })), 500).unref();
  return socket.on('close', () => clearInterval(pace));
}
