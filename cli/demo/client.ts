import { StartError } from '../../api/platform/config.ts';
import { CSRF_COOKIE, CSRF_HEADER } from '../../api/platform/http/credentials.ts';
import type { Backend } from '../backend.ts';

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

function clientWith({ app }: Backend, headers: Record<string, string>) {
  return {
    async post<Answer>(path: string, fields: Fields): Promise<Answer> {
      const request = { method: 'POST', headers, body: toForm(fields) };
      const response = await app.request(`/api${path}`, request, PEER);
      if (response.ok) return (await response.json()) as Answer;
      throw new StartError(
        `The sample station cannot be made. POST /api${path} answered: ${await response.text()}`,
      );
    },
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
