import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import { parseAccept } from 'hono/utils/accept';
import { isNotModified, type Asking, type Validators } from './conditional.ts';
import { Reply } from './reply.ts';

/** A larger window takes longer to set up than a page takes to compress. */
export const BROTLI = {
  params: { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_LGWIN]: 18 },
};

const ENCODERS = {
  br: (body: Buffer) => promisify(brotliCompress)(body, BROTLI),
  gzip: (body: Buffer) => promisify(gzip)(body),
};
type Encoding = keyof typeof ENCODERS;

/** Weak, because the same tag stands for the compressed forms too. */
export const weakTag = (digest: Buffer) => `W/"${digest.toString('base64url').slice(0, 22)}"`;

function encodingFor({ headers }: Asking): Encoding | undefined {
  const accepted = parseAccept(headers.get('accept-encoding') ?? '').filter(({ q }) => q > 0);
  return (['br', 'gzip'] as const).find((name) => accepted.some(({ type }) => type === name));
}

/** Text that many will ask for. It is compressed once in each encoding, when that is first wanted. */
export class ReadyDocument {
  readonly #body: Buffer<ArrayBuffer>;
  readonly #validators: Validators;
  readonly #encoded: Partial<Record<Encoding, Promise<Buffer<ArrayBuffer>>>> = {};

  constructor(body: Buffer<ArrayBuffer>, validators: Validators) {
    this.#body = body;
    this.#validators = validators;
  }

  /** With room for its compressed forms, and for what keeps track of it. */
  get sizeBytes() {
    return Math.ceil(this.#body.length * 1.6) + 4096;
  }

  /** `given` must name Accept-Encoding in its Vary header. */
  async replyTo(request: Asking, given: Record<string, string>) {
    const headers: Record<string, string> = { ...given, etag: this.#validators.etag };
    if (isNotModified(request, this.#validators)) return new Reply(304, headers);

    let body = this.#body;
    const encoding = encodingFor(request);
    if (encoding) {
      body = await (this.#encoded[encoding] ??= ENCODERS[encoding](body));
      headers['content-encoding'] = encoding;
    }
    headers['content-length'] = String(body.length);
    return new Reply(200, headers, body);
  }
}
