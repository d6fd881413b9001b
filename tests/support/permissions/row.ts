import { inflateRawSync } from 'node:zlib';
import type { Answer, Caller } from '../api-caller.ts';
import { UNRELEASED, type Stage } from './stage.ts';

/** The stranger is a verified member. The host and the owner are the team of the stage's programs. */
export const ROLES = ['guest', 'stranger', 'host', 'owner', 'admin'] as const;

type Role = (typeof ROLES)[number];
type Statuses = [guest: number, stranger: number, host: number, owner: number, admin: number];

export const anyone = (ok = 200): Statuses => [ok, ok, ok, ok, ok];
export const members = (ok = 200): Statuses => [401, ok, ok, ok, ok];
export const team = (ok = 200): Statuses => [401, 403, ok, ok, ok];
export const owners = (ok = 200): Statuses => [401, 403, 403, ok, ok];
export const admins = (ok = 200): Statuses => [401, 403, 403, 403, ok];
/** What is not public is missing, to all but its team and the admins. */
export const unlisted = (ok = 200): Statuses => [404, 404, ok, ok, ok];
/** The same, for a call that needs a login. */
export const hidden = (ok = 200): Statuses => [401, 404, ok, ok, ok];
/** The owner's personal things are missing to everyone else, admins too. */
export const personal = (ok = 200): Statuses => [401, 404, 404, ok, 404];

/** Its other fields fill in the path, so a program or an episode is a request for itself. */
interface Request {
  query?: Record<string, string>;
  body?: unknown;
  headers?: Record<string, string>;
  /** Stands in for the role's usual member. */
  as?: Caller;
  [parameter: string]: unknown;
}

/** `me` is the member who will call. For a guest it is some other member. */
type Scene = Stage & { role: Role; me: Stage['owner'] };
type Prepare = (scene: Scene) => Request | Promise<Request>;

/** The title is the call, then a colon and the case if there are several. `prepare` runs for each role. */
export function row(title: string, statuses: Statuses, prepare: Prepare = () => ({})) {
  return { title, call: title.split(': ')[0], statuses, prepare };
}

/** For a call that ends or changes the caller's account: a new member in the same role makes it. */
export const withStandIn =
  (prepare: Prepare = () => ({})): Prepare =>
  async (scene) => {
    const me = await scene.newMemberAs(scene.role);
    return { ...(await prepare({ ...scene, me })), as: scene.role === 'guest' ? undefined : me };
  };

export async function attempt(stage: Stage, { call, prepare }: ReturnType<typeof row>, role: Role) {
  const me = stage[role === 'guest' ? 'bystander' : role];
  const request = await prepare({ ...stage, role, me });
  const { query, body, headers } = request;
  const caller = request.as ?? (role === 'guest' ? await stage.site.browser() : me);

  const [method, template] = call.split(' ');
  const path = template.replace(/\{(\w+)\}/g, (_, name) => {
    if (!request[name]) throw new Error(`The row for ${call} gives no ${name}.`);
    return request[name];
  });
  const address = query ? `${path}?${new URLSearchParams(query)}` : path;
  const content = ['POST', 'PATCH'].includes(method) ? [body, headers] : [headers];
  const answer: Answer = await caller[method.toLowerCase()](address, ...content);
  return { answer, ownAddresses: [caller.email, body?.email] };
}

/** The deflated files of a ZIP, each found by its local header. */
function unzipped(zip: Buffer) {
  const files = [...zip.toString('latin1').matchAll(/PK\cC\cD.{4}\cH/gs)].map(({ index }) => {
    const headerBytes = 30 + zip.readUInt16LE(index + 26) + zip.readUInt16LE(index + 28);
    return inflateRawSync(zip.subarray(index + headerBytes));
  });
  if (files.length === 0) throw new Error('The ZIP has no deflated file.');
  return files.join('\n');
}

/** Other people's addresses, and the titles of what is not public. */
export function leaksIn({ headers, bytes }: Answer, ownAddresses: string[]) {
  const content = headers['content-type'] === 'application/zip' ? unzipped(bytes) : bytes;
  const secrets = new RegExp(String.raw`[\w.+-]+@example\.org|${UNRELEASED}`, 'g');
  const found = `${JSON.stringify(headers)}\n${content}`.match(secrets) ?? [];
  return found.filter((secret) => !ownAddresses.includes(secret));
}
