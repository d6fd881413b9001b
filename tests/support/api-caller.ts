type Send = (path: string, init: RequestInit) => Promise<Response>;
type HeaderValues = Record<string, string>;

async function readAnswer(response: Response) {
  const { status, headers } = response;
  const bytes = Buffer.from(await response.arrayBuffer());
  const text = bytes.toString();
  const isJson = text && headers.get('content-type')?.includes('json');
  return {
    status,
    headers: Object.fromEntries(headers),
    bytes,
    text,
    body: isJson ? JSON.parse(text) : undefined,
  };
}

export type Answer = Awaited<ReturnType<typeof readAnswer>>;

/** For the steps that only set a test up: a refusal ends the test there, with its reason. */
export function bodyOf({ status, body, text }: Answer) {
  if (status >= 400) throw new Error(`Refused with ${status}: ${text}`);
  return body;
}

/** A multipart body, in which a Buffer is a file. */
export function formOf(fields: Record<string, unknown>) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    const part = Buffer.isBuffer(value) ? new File([value], 'file.bin') : value;
    form.set(name, part instanceof File ? part : String(part));
  }
  return form;
}

/** A plain object goes as JSON, or as multipart when it holds a file. All else goes as it is. */
function encode(body: unknown): { body?: BodyInit; type?: string } {
  if (body?.constructor !== Object) return { body: body as BodyInit };
  const hasFile = Object.values(body).some((part) => Buffer.isBuffer(part) || part instanceof File);
  if (hasFile) return { body: formOf({ ...body }) };
  return { body: JSON.stringify(body), type: 'application/json' };
}

export function createCaller(send: Send, { token = '', keepsCookies = false } = {}) {
  const cookies = new Map<string, string>();

  /** A header given as '' is left out. */
  async function request(method: string, path: string, content?: unknown, extra?: HeaderValues) {
    const { body, type } = encode(content);
    const headers = Object.entries({
      'content-type': type ?? '',
      authorization: token && `Bearer ${token}`,
      cookie: [...cookies].map((cookie) => cookie.join('=')).join('; '),
      'x-xsrf-token': cookies.get('XSRF-TOKEN') ?? '',
      ...extra,
    }).filter(([, value]) => value);

    const response = await send(path, { method, headers, body, duplex: 'half' } as RequestInit);
    for (const cookie of keepsCookies ? response.headers.getSetCookie() : []) {
      const [name = '', value] = cookie.split(/[=;]/);
      if (value) cookies.set(name, value);
      else cookies.delete(name);
    }
    return readAnswer(response);
  }

  return {
    cookies,
    get: (path: string, headers?: HeaderValues) => request('GET', path, undefined, headers),
    head: (path: string, headers?: HeaderValues) => request('HEAD', path, undefined, headers),
    delete: (path: string, headers?: HeaderValues) => request('DELETE', path, undefined, headers),
    post: (path: string, body?: unknown, headers?: HeaderValues) =>
      request('POST', path, body, headers),
    patch: (path: string, body?: unknown, headers?: HeaderValues) =>
      request('PATCH', path, body, headers),
  };
}

export type Caller = ReturnType<typeof createCaller>;
