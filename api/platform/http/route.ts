import type { Context } from 'hono';
import type { z } from 'zod';
import type { Platform } from '../index.ts';
import type { Shelf } from '../inventory.ts';
import type { Job } from '../jobs/job.ts';
import type { RateLimit } from '../rate-limits.ts';
import type { FileRule, ReceivedFile } from './body.ts';
import type { Reply } from './reply.ts';
import type { Visit } from './visit.ts';

/** The member behind a request. */
export interface Viewer {
  id: string;
  role: 'user' | 'admin';
  verified: boolean;
  sessionHash: string;
}

export type Access = 'anyone' | 'member' | 'verified' | 'admin';

export interface HttpEnv {
  Bindings: Visit;
}

type ParamNames<Path extends string> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Name | ParamNames<Rest>
  : never;

export interface Call<Path extends string, Who extends Access, Query, Body> {
  platform: Platform;
  viewer: Who extends 'anyone' ? Viewer | null : Viewer;
  clientAddress: string;
  params: Record<ParamNames<Path>, string>;
  query: Query;
  body: Body;
  /** Removed once the call has been answered. */
  file: ReceivedFile | undefined;
  http: Context<HttpEnv>;
}

type Answer<Result extends z.ZodType> = NoInfer<z.output<Result>> | Response | Reply;

export interface Route<
  Path extends string = string,
  Who extends Access = Access,
  Query extends z.ZodObject = z.ZodObject,
  Body extends z.ZodObject = z.ZodObject,
  Result extends z.ZodType = z.ZodType,
> {
  method: 'get' | 'head' | 'post' | 'delete' | 'patch';
  path: Path;
  /** Set for media and feeds, whose addresses are not under /api. */
  atRoot?: true;
  summary: string;
  access: Who;
  /** Set where everyone gets the same, so that it is answered even with the database away. */
  ignoresLogin?: true;
  /** Set where a forged request does harm even with nobody signed in. */
  csrfForGuests?: true;
  /** For each member, in place of the general limit on writes. False for none. */
  rateLimit?: RateLimit | false;
  query?: Query;
  body?: Body;
  /** Lets the body be multipart with this one file. */
  file?: FileRule;
  /** 200 by default, or 204 for a call that answers nothing. */
  status?: 200 | 201 | 202 | 204 | 302;
  /** The JSON that `handle` returns. */
  response?: Result;
  /** The media type of the Response that `handle` returns instead. */
  produces?: string;
  handle(
    call: Call<Path, Who, z.output<Query>, z.output<Body>>,
  ): Promise<Answer<Result>> | Answer<Result>;
}

/** Declares a call once, for the router, the access check, validation and the OpenAPI document. */
export const route = <
  Path extends string,
  Who extends Access,
  Query extends z.ZodObject,
  Body extends z.ZodObject,
  Result extends z.ZodType = z.ZodVoid,
>(
  definition: Route<Path, Who, Query, Body, Result>,
) => definition as unknown as Route;

export const fullPath = ({ path, atRoot }: Route) => (atRoot ? path : `/api${path}`);

export const successStatus = ({ status, response, produces }: Route) =>
  status ?? (response || produces ? 200 : 204);

export interface Feature {
  name: string;
  routes: Route[];
  jobs?: Job[];
  /** Where it keeps files in storage. Clean-up deletes none that these name. */
  shelves?: Shelf[];
}
