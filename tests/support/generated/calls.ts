// The rows of the permission table, as requests that a test may change before it sends them.
import type { Answer } from '../api-caller.ts';
import type { Stage } from '../permissions/stage.ts';
import type { Sent } from './variations.ts';

/** Moves every address of a request to the stage's own host. */
function confine(value, origin: string) {
  if (typeof value === 'string') return value.replace(/^https?:\/\/[^/]+/, origin);
  if (Array.isArray(value)) return value.map((item) => confine(item, origin));
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, confine(item, origin)]),
  );
}

/** In an address, a lone surrogate becomes the bytes that a careless client would send. */
export const encode = (value: unknown) =>
  (typeof value === 'string' ? value : JSON.stringify(value))
    .split(/(\p{Cs})/u)
    .map((piece) => (piece.isWellFormed() ? encodeURIComponent(piece) : '%ED%A0%80'))
    .join('');

/** A multipart body holds only text and files. */
function formable(body) {
  const isFile = (part: unknown) => Buffer.isBuffer(part) || part instanceof File;
  if (body?.constructor !== Object || !Object.values(body).some(isFile)) return body;
  const asPart = (part) => (isFile(part) || typeof part === 'string' ? part : JSON.stringify(part));
  return Object.fromEntries(Object.entries(body).map(([name, part]) => [name, asPart(part)]));
}

export async function prepareCall(stage: Stage, { call, prepare }, role: string) {
  const me = stage[role === 'guest' ? 'bystander' : role];
  const request = await prepare({ ...stage, role, me });
  const caller = request.as ?? (role === 'guest' ? await stage.site.browser() : me);
  const [method, template] = call.split(' ');
  const names = [...template.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);

  const sent: Sent = {
    params: Object.fromEntries(names.map((name) => [name, request[name]])),
    query: confine(request.query ?? {}, stage.feedHost.origin),
    body: confine(request.body, stage.feedHost.origin),
    headers: request.headers ?? {},
  };

  function send({ params, query, body, headers }: Sent): Promise<Answer> {
    const path = template.replace(/\{(\w+)\}/g, (_, name) => encode(params[name]));
    const pairs = Object.entries(query).map(([name, value]) => `${name}=${encode(value)}`);
    const content = ['POST', 'PATCH'].includes(method) ? [formable(body), headers] : [headers];
    return caller[method.toLowerCase()](`${path}?${pairs.join('&')}`, ...content);
  }
  return { sent, send };
}
