// Feed settings to and from the flat fields of an HTML form. A list's fields are named like
// "funding.0.url", which is also how the API names their faults.
import type { Category, FeedSettings } from '../../lib/api/calls/feeds.ts';

type Values = Record<string, string>;

const TEXTS = ['author', 'website', 'copyright', 'show_type', 'owner_email'];
const FLAGS = ['publishes_email', 'locked', 'blocked', 'complete'];
const LISTS = ['funding', 'persons', 'txt'];

const SEPARATOR = ' › ';

export const categoryLabel = ({ name, subcategory }: Category) =>
  subcategory ? name + SEPARATOR + subcategory : name;

function categoryOf(label = '') {
  const [name = '', ...rest] = label.split(SEPARATOR);
  return { name, subcategory: rest.join(SEPARATOR) || null };
}

/** The list's rows that are not blank. */
export function rowsOf(values: Values, list: string): Values[] {
  const rows = new Map<string, Values>();
  for (const [name, value] of Object.entries(values)) {
    const [owner, index = '', field] = name.split('.');
    if (owner === list && field) rows.set(index, { ...rows.get(index), [field]: value });
  }
  return [...rows.values()].filter((row) => Object.values(row).some((value) => value.trim()));
}

/** Fields, as the API takes them. */
export const fieldsOf = (values: Values) => ({
  ...Object.fromEntries(TEXTS.map((name) => [name, values[name] ?? ''])),
  ...Object.fromEntries(FLAGS.map((name) => [name, values[name] === 'true'])),
  ...Object.fromEntries(LISTS.map((name) => [name, rowsOf(values, name)])),
  categories: rowsOf(values, 'categories').map(({ label }) => categoryOf(label)),
});

function flatten(name: string, value: unknown): [string, string][] {
  if (typeof value === 'string' || typeof value === 'boolean') return [[name, String(value)]];
  if (!value) return [[name, '']];
  return Object.entries(value).flatMap(([key, inner]) => flatten(`${name}.${key}`, inner));
}

export function valuesOf({ categories, ...rest }: { categories: Category[] }): Values {
  const labels = categories.map((category) => ({ label: categoryLabel(category) }));
  const fields = Object.entries({ ...rest, categories: labels });
  return Object.fromEntries(fields.flatMap(([name, value]) => flatten(name, value)));
}

/** Only what the owner changed, so that an imported value they left alone is never judged. */
export function changesOf(values: Values, saved: FeedSettings) {
  const [before, after] = [valuesOf(saved), valuesOf(fieldsOf(values))];
  const changed = Object.keys({ ...before, ...after })
    .filter((name) => before[name] !== after[name])
    .map((name) => name.split('.')[0]);
  return Object.fromEntries(
    Object.entries(fieldsOf(values)).filter(([name]) => changed.includes(name)),
  );
}
