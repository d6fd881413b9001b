import { expect, test } from 'vitest';
import { changesOf, fieldsOf, valuesOf } from './form-values.ts';

const saved = {
  categories: [{ name: 'Technology', subcategory: 'Gadgets' }],
  author: null,
  website: null,
  copyright: null,
  show_type: 'serial',
  owner_email: 'käy@example.org',
  publishes_email: false,
  locked: true,
  blocked: false,
  complete: false,
  txt: [{ purpose: null, text: 'code' }],
  funding: [
    { url: 'https://one.example.org', label: 'One' },
    { url: 'https://two.example.org', label: 'Two' },
  ],
  persons: [],
  account_email: 'ada@example.org',
};

const untouched = { ...valuesOf(saved), 'categories.1.label': '', 'persons.0.name': ' ' };

test('a form that nobody touched changes nothing', () => {
  expect(changesOf(untouched, saved)).toEqual({});
});

test('an emptied row goes, and the rows after it move up to where their faults are named', () => {
  const posted = { ...untouched, 'funding.0.url': '', 'funding.0.label': '', locked: undefined };

  expect(changesOf(posted, saved)).toEqual({ funding: [saved.funding[1]], locked: false });
  expect(valuesOf(fieldsOf(posted))['funding.0.label']).toBe('Two');
});
