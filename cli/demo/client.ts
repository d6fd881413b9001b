import type { Login } from '../../api/accounts/index.ts';
import { StartError } from '../../api/platform/config.ts';
import { CSRF_COOKIE, CSRF_HEADER } from '../../api/platform/http/credentials.ts';
import type { Backend } from '../backend.ts';
import { emailOf, PASSWORD } from './content/members.ts';
import type { SampleMember } from './content/types.ts';

type Fields = Record<string, string | number | boolean | File | undefined>;

export type Client = ReturnType<typeof clientWith>;

const PEER = { clientAddress: '127.0.0.1' };

function toForm(fields: Fields): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    if (value !== undefined) form.set(name, value instanceof File ? value : String(value));
  }
  return form;
}

/** The API said no. While seeding, that ends the start. */
export class CallError extends StartError {
  readonly status: number;

  constructor(call: string, status: number, answer: string) {
    super(`The sample station's call ${call} answered: ${answer}`);
    this.status = status;
  }
}

function clientWith({ app }: Backend, credentials: Record<string, string>) {
  async function send(method: string, path: string, body?: RequestInit['body'], type?: string) {
    // The name keeps the night show's fetching of episodes out of their downloads.
    const headers = {
      ...credentials,
      'user-agent': 'Skywave demo',
      ...(type && { 'content-type': type }),
    };
    const response = await app.request(path, { method, headers, body }, PEER);
    if (response.ok) return response;
    throw new CallError(`${method} ${path}`, response.status, await response.text());
  }

  async function call<Answer>(...[method, path, ...content]: Parameters<typeof send>) {
    const response = await send(method, `/api${path}`, ...content);
    return (response.status === 204 ? undefined : await response.json()) as Answer;
  }

  return {
    get: <Answer>(path: string) => call<Answer>('GET', path),
    post: <Answer>(path: string, fields: Fields) => call<Answer>('POST', path, toForm(fields)),
    postJson: <Answer>(path: string, fields: object) =>
      call<Answer>('POST', path, JSON.stringify(fields), 'application/json'),
    postBytes: (path: string, bytes: Uint8Array<ArrayBuffer>) =>
      call('POST', path, bytes, 'application/octet-stream'),
    delete: (path: string) => call('DELETE', path),
    /** `path` is from the site's root. */
    download: async (path: string) => Buffer.from(await (await send('GET', path)).arrayBuffer()),
  };
}

/** Calls the API in this process, as a browser that has not signed in would. */
export async function guestClient(backend: Backend): Promise<Client> {
  const response = await backend.app.request('/api/csrf-cookie', {}, PEER);
  const [cookie = ''] = (response.headers.get('set-cookie') ?? '').split(';');
  return clientWith(backend, { cookie, [CSRF_HEADER]: cookie.slice(`${CSRF_COOKIE}=`.length) });
}

export const memberClient = (backend: Backend, token: string): Client =>
  clientWith(backend, { authorization: `Bearer ${token}` });

export async function signIn(backend: Backend, member: SampleMember): Promise<Client> {
  const guest = await guestClient(backend);
  const login = await guest.post<Login>('/login', { email: emailOf(member), password: PASSWORD });
  return memberClient(backend, login.token);
}
