// A request that works, changed in one way at a time, so that the rest still reaches the handler.
import * as fc from 'fast-check';
import { notText, oddHeader, oddText, oddValue } from './odd-values.ts';
import { addresses, isAddress, resolve, valuesOf, type World } from './schema-values.ts';

export interface Sent {
  params: Record<string, string>;
  query: Record<string, unknown>;
  body?: unknown;
  headers: Record<string, string>;
}

const HEADERS = [
  ...['range', 'if-range', 'if-none-match', 'if-modified-since', 'user-agent', 'accept-encoding'],
  ...['cookie', 'upload-offset', 'upload-length', 'upload-metadata', 'content-type'],
];

const MULTIPART = 'multipart/form-data; boundary=b';
const part = (disposition: string, rest = '\r\nx\r\n--b--\r\n') =>
  `--b\r\nContent-Disposition: form-data; ${disposition}\r\n${rest}`;

const BROKEN_BODIES = [
  ...[
    '',
    '{',
    'null',
    '[]',
    '"a"',
    '{"__proto__":{"a":1}}',
    '['.repeat(9000) + ']'.repeat(9000),
  ].map((body) => ['application/json', body]),
  ['application/x-www-form-urlencoded', '%=%ff&a[]=1&__proto__=1'],
  ['text/plain; charset=utf-16', '{}'],
  ['multipart/form-data', part('name="a"')],
  [MULTIPART, ''],
  [MULTIPART, part('')],
  [MULTIPART, part('name="title"', 'Content-Type: text/plain; charset=none\r\n\r\nx\r\n--b--')],
  [MULTIPART, part('name="file"; filename="a"', '\r\nIt ends early')],
];

const isRecord = (value: unknown) => value?.constructor === Object;

/** The value with one part of it, at any depth, made odd. An address keeps its host. */
function spoil(value: unknown, name: string, world: World): fc.Arbitrary<unknown> {
  const odd = isAddress(name) ? fc.oneof(notText, addresses(world)) : oddValue;
  const keys = isRecord(value) || Array.isArray(value) ? Object.keys(value) : [];
  if (keys.length === 0) return odd;
  const within = fc
    .constantFrom(...keys)
    .chain((key) =>
      spoil(value[key], Array.isArray(value) ? name : key, world).map((spoilt) =>
        Object.assign(structuredClone(value), { [key]: spoilt }),
      ),
    );
  return fc.oneof(odd, within, within);
}

function oddFiles(original: unknown) {
  const bytes = fc.oneof(fc.uint8Array(), fc.constant(Buffer.isBuffer(original) ? original : 'x'));
  return fc.tuple(bytes, oddText).map(([content, name]) => new File([content], name));
}

/** Gives some fields values that their schemas allow or, now and then, one that they may not. */
function changeFields(fields, schemas: Record<string, { format?: string }>, world: World) {
  const change = (name: string) => {
    if (schemas[name].format === 'binary') return oddFiles(fields[name]);
    const valid = valuesOf(schemas[name], name, world);
    return fc.oneof(
      valid,
      valid,
      valid,
      valid.chain((value) => spoil(value, name, world)),
    );
  };
  return fc
    .subarray(Object.keys(schemas), {
      minLength: 1,
      maxLength: Math.min(2, Object.keys(schemas).length),
    })
    .chain((names) => fc.record(Object.fromEntries(names.map((name) => [name, change(name)]))))
    .map((changes) => ({ ...fields, ...changes }));
}

export function fieldsOf({ parameters = [], requestBody }, world: World) {
  const inQuery = parameters.filter((parameter) => parameter.in === 'query');
  const bodies = Object.values(requestBody?.content ?? {}).map(({ schema }) =>
    resolve(schema, world),
  );
  const parts = bodies.flatMap((body) => body.allOf?.map((one) => resolve(one, world)) ?? body);
  return {
    query: Object.fromEntries(inQuery.map(({ name, schema }) => [name, schema])),
    body: Object.assign({}, ...parts.map(({ properties }) => properties)),
  };
}

export function variationsOf(
  sent: Sent,
  method: string,
  operation,
  known: World,
): fc.Arbitrary<Sent> {
  const { query, body } = fieldsOf(operation, known);
  const world = { ...known, sorts: query.sort?.enum ?? [] };
  const ways = [];
  const add = (weight: number, changes: fc.Arbitrary<Partial<Sent>>) =>
    ways.push({ weight, arbitrary: changes.map((change) => ({ ...sent, ...change })) });

  add(
    1,
    fc
      .tuple(fc.constantFrom(...HEADERS), oddHeader)
      .map(([name, value]) => ({ headers: { ...sent.headers, [name]: value } })),
  );
  for (const [name, own] of Object.entries(sent.params)) {
    const values = fc.oneof(
      oddText,
      fc.constantFrom(...world.ids),
      oddText.map((end) => own + end),
    );
    add(
      1,
      values.map((value) => ({ params: { ...sent.params, [name]: value } })),
    );
  }
  if (Object.keys(query).length > 0)
    add(8, fc.record({ query: changeFields(sent.query, query, world) }));
  if (Object.keys(body).length > 0)
    add(8, fc.record({ body: changeFields(sent.body ?? {}, body, world) }));
  if (Buffer.isBuffer(sent.body)) add(2, fc.record({ body: fc.uint8Array() }));
  if (method === 'POST' || method === 'PATCH') {
    add(
      1,
      fc.constantFrom(...BROKEN_BODIES).map(([type, text]) => ({
        body: text,
        headers: { ...sent.headers, 'content-type': type },
      })),
    );
  }
  return fc.oneof(...ways);
}
