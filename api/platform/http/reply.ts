// For feeds, cached pages and files. A Response costs more to make and read than they cost to send.
import type { ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

interface Pieces {
  /** Read ahead, so that a missing file is an error before any header has been sent. */
  first: Buffer | undefined;
  /** Each may be overwritten once the next is asked for. */
  rest: AsyncIterator<Buffer, undefined>;
  /** Told of the bytes that the connection has taken so far, each time that there are more. */
  onSent?: (bytes: number) => void;
}

type Body = Buffer<ArrayBuffer> | Pieces | undefined;

const isWhole = (body: Body): body is Exclude<Body, Pieces> => !body || Buffer.isBuffer(body);

export class Reply {
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly #body: Body;

  constructor(status: number, headers: Reply['headers'], body?: Body) {
    this.status = status;
    this.headers = headers;
    this.#body = body;
  }

  /** Rejects if the body breaks off, having ended the connection so that the client can tell. */
  async writeTo(response: ServerResponse) {
    const body = this.#body;
    try {
      response.writeHead(this.status, this.headers);
      if (isWhole(body)) response.end(body);
      else await writePieces(body, response);
    } catch (error) {
      response.destroy();
      throw error;
    } finally {
      if (!isWhole(body)) await body.rest.return?.();
    }
  }

  /** Given the visitor's connection, the body is let go when that closes, read or not. */
  toResponse(socket?: Socket) {
    const body = this.#body;
    return new Response(isWhole(body) ? body : streamOf(body, socket), {
      status: this.status,
      headers: this.headers,
    });
  }
}

async function writePieces({ first, rest, onSent }: Pieces, response: ServerResponse) {
  // A write that waits behind another answer is never called back if the connection closes.
  let settle: (isTaken: boolean) => void = () => undefined;
  response.req.socket.once('close', giveUp);
  function giveUp() {
    settle(false);
  }
  const write = (piece: Buffer) =>
    new Promise<boolean>((resolve) => {
      settle = resolve;
      response.write(piece, (error) => resolve(!error));
    });

  try {
    let sentBytes = 0;
    for (let piece = first; piece; piece = (await rest.next()).value) {
      if (response.req.socket.destroyed || !(await write(piece))) return;
      onSent?.((sentBytes += piece.length));
    }
    response.end();
  } finally {
    response.req.socket.off('close', giveUp);
  }
}

function streamOf({ first, rest, onSent }: Pieces, socket?: Socket) {
  function release() {
    socket?.off('close', release);
    rest.return?.().catch(() => undefined);
  }
  if (socket?.destroyed) release();
  else socket?.once('close', release);
  let sentBytes = 0;
  return new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        const piece = sentBytes === 0 ? first : (await rest.next()).value;
        if (!piece) {
          release();
          return controller.close();
        }
        controller.enqueue(new Uint8Array(piece));
        sentBytes += piece.length;
        onSent?.(sentBytes);
      },
      cancel: release,
    },
    // With no queue, a piece is read only when the connection asks for it.
    { highWaterMark: 0 },
  );
}
