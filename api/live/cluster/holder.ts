// How other processes reach the one that holds the live lease.
import { serialize } from 'node:v8';
import type { Database } from '../../platform/database/index.ts';
import type { Tables } from '../../platform/database/schema.ts';
import { Problem, type ProblemDocument } from '../../platform/http/problem.ts';
import type { Platform } from '../../platform/index.ts';
import { keyedHash } from '../../platform/secrets.ts';
import { SECOND_MS } from '../../platform/units.ts';
import type { Desk } from '../desk.ts';

export const INTERNAL_PATH = '/api/internal/live';

const PATIENCE_MS = 5 * SECOND_MS;

export type Holder = Tables['live_lease'];
export type Calls = Desk & { renewLease: () => Promise<void> };
export type Answer<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]>>;

export class Unreachable extends Problem {
  /** The holder is surely not at its address, which a mere silence does not show. */
  readonly isGone: boolean;

  constructor({ isGone }: { isGone: boolean }, cause?: unknown) {
    super(503, 'The live server cannot be reached. Try again in a moment.');
    this.isGone = isGone;
    this.cause = cause;
  }
}

export const findHolder = (db: Database): Promise<Holder | undefined> =>
  db.selectFrom('live_lease').selectAll().executeTakeFirst();

/** Only processes with the site's key can make it, and only that one start of the holder takes it. */
export const passFor = ({ secret }: Platform, holderId: string) =>
  `Bearer ${keyedHash(secret, `live lease ${holderId}`)}`;

const isRefused = (error: unknown) =>
  error instanceof Error && Reflect.get(Object(error.cause) as object, 'code') === 'ECONNREFUSED';

export async function fetchFrom(
  platform: Platform,
  holder: Holder,
  path: string,
  init: RequestInit,
) {
  const headers = { authorization: passFor(platform, holder.holder_id) };
  const response = await fetch(holder.url + INTERNAL_PATH + path, { ...init, headers }).catch(
    (error: unknown) => {
      throw new Unreachable({ isGone: isRefused(error) }, error);
    },
  );
  if (response.ok) return response;
  const problem = (await response.json().catch(() => undefined)) as ProblemDocument | undefined;
  if (problem && response.status !== 401) throw new Problem(response.status, problem.detail);
  const cause = new Error(`Something else answered ${response.status}.`);
  throw new Unreachable({ isGone: response.status === 401 }, cause);
}

export async function callHolder<Name extends keyof Calls>(
  platform: Platform,
  holder: Holder,
  name: Name,
  ...values: Parameters<Calls[Name]>
): Promise<Answer<Name>> {
  const response = await fetchFrom(platform, holder, `/calls/${name}`, {
    method: 'POST',
    // Unlike JSON, this carries audio as it is.
    body: serialize(values),
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  return ((await response.json()) as { answer: Answer<Name> }).answer;
}
