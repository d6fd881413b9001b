// What a channel and an item say in the same way.
import type { Element } from './element.ts';
import type { Person } from './feed.ts';
import { plainText } from './notes.ts';
import { collect, isYes, label, line } from './values.ts';

const MAX_PERSONS = 50;

export function readTitle(parent: Element): string | null {
  return parent.find(['title', 'atom:title', 'itunes:title', 'dc:title', 'media:title'], (title) =>
    /html/.test(title.attribute('type') ?? '')
      ? line(plainText(title.markup, title.base))
      : label(title.text),
  );
}

export function readExplicit(parent: Element): boolean | null {
  const answer = parent.line('itunes:explicit', 'googleplay:explicit');
  return answer === null ? null : isYes(answer);
}

export function readImage(parent: Element): string | null {
  return parent.find(
    ['itunes:image', 'googleplay:image', 'image', 'media:thumbnail', 'atom:logo', 'atom:icon'],
    (image) =>
      image.address('href', 'url', 'rdf:resource') ??
      image.find(['url'], (url) => url.textAddress) ??
      (image.children.length ? null : image.textAddress),
  );
}

export function readPersons(parent: Element): Person[] {
  return collect(parent.all('podcast:person'), MAX_PERSONS, (person) => {
    const name = label(person.text);
    if (!name) return null;
    return {
      name,
      role: line(person.attribute('role')?.toLowerCase()),
      group: line(person.attribute('group')?.toLowerCase()),
      url: person.address('href'),
      imageUrl: person.address('img'),
    };
  });
}
