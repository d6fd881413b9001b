// Values for a JSON Schema of the OpenAPI document, leaning to its edges.
import * as fc from 'fast-check';
import { ODD_NUMBERS, oddCursor, oddDay, oddText, oddTime } from './odd-values.ts';

export interface World {
  /** The document's named schemas. */
  schemas: Record<string, object>;
  ids: string[];
  /** The test's own host, which is the only one that an address may name. */
  origin: string;
  sorts: string[];
}

export const isAddress = (name: string) => /(url|endpoint|href|link|img|page)$/.test(name);

export const resolve = (schema, { schemas }: World) =>
  schema?.$ref ? schemas[schema.$ref.split('/').at(-1)] : schema;

export const addresses = ({ origin }: World) =>
  fc
    .oneof(oddText, fc.constantFrom('1.xml', 'pilot.mp3', 'pilot.vtt'))
    .map((path) => `${origin}/${path}`);

function texts({ format, pattern, minLength = 0, maxLength = 300 }, name: string, world: World) {
  if (format === 'uri' || isAddress(name)) return addresses(world);
  if (format === 'date-time') return oddTime;
  if (format === 'date') return oddDay;
  if (name === 'cursor') return oddCursor(world.sorts);
  if (name.endsWith('email')) return fc.stringMatching(/^[a-z'+]{1,9}@example\.org$/);
  if (name.endsWith('time_zone'))
    return fc.constantFrom('Pacific/Apia', 'utc', '+23:59', 'Etc/GMT-14', 'Mars');
  const ids = /(^|_)ids?$/.test(name) ? [fc.constantFrom(...world.ids)] : [];
  if (pattern) return fc.oneof(fc.stringMatching(new RegExp(pattern)), ...ids);
  const longest = fc
    .constantFrom('a', '𝒳', 'a ')
    .map((unit) => unit.repeat(maxLength / unit.length));
  return fc.oneof(
    oddText.map((text) => text.padEnd(minLength, 'a')),
    longest,
    ...ids,
    ...ids,
  );
}

function numbers({ type, minimum = -1e308, maximum = 1e308 }) {
  const fits = (value: number) =>
    value >= minimum && value <= maximum && (type === 'number' || Number.isInteger(value));
  return fc.constantFrom(minimum, maximum, ...[1, 2, 60, ...ODD_NUMBERS].filter(fits));
}

export function valuesOf(given, name: string, world: World): fc.Arbitrary<unknown> {
  const schema = resolve(given, world);
  const choices =
    schema.anyOf ??
    schema.oneOf ??
    schema.allOf ??
    (Array.isArray(schema.type) && schema.type.map((type) => ({ ...schema, type })));
  if (choices) return fc.oneof(...choices.map((choice) => valuesOf(choice, name, world)));
  if (schema.enum) return fc.constantFrom(...schema.enum);

  switch (schema.type) {
    case 'null':
      return fc.constant(null);
    case 'boolean':
      return fc.boolean();
    case 'integer':
    case 'number':
      return numbers(schema);
    case 'array':
      return fc
        .array(valuesOf(schema.items ?? {}, name, world), { maxLength: 3 })
        .chain((items) => fc.constantFrom(items, [...items, ...items]));
    case 'object': {
      const fields = Object.entries(schema.properties ?? {}).map(([key, field]) => [
        key,
        valuesOf(field, key, world),
      ]);
      return fc.record(Object.fromEntries(fields), {
        requiredKeys: schema.required ?? [],
        noNullPrototype: true,
      });
    }
    default:
      return texts(schema, name, world);
  }
}
