import { type Tag, unwrap } from './markup.ts';
import { address, line } from './values.ts';

// Far more than any field keeps, even when every character is written as a reference.
const MAX_CONTENT_LENGTH = 1_000_000;

/** An element of a feed. Names carry the reader's own prefixes, in lower case. */
export class Element {
  readonly name: string;
  /** Without its prefix, as the feed spells it. */
  readonly writtenName: string;
  /** What relative addresses are resolved against. */
  readonly base: string;
  readonly #attributes: Tag['attributes'];
  #children: Map<string, Element[]> | undefined;
  /** What stands between its tags, as written. */
  content = '';

  constructor(name: string, { attributes, writtenName }: Tag, base: string) {
    this.name = name;
    this.writtenName = writtenName.slice(writtenName.indexOf(':') + 1);
    this.base = address(attributes.get('xml:base'), base) ?? base;
    this.#attributes = attributes;
  }

  add(child: Element) {
    this.#children ??= new Map();
    const siblings = this.#children.get(child.name);
    if (siblings) siblings.push(child);
    else this.#children.set(child.name, [child]);
  }

  get children(): Element[] {
    return [...(this.#children?.values() ?? [])].flat();
  }

  /** The children with these names, in the order of the names. */
  all(...names: string[]): Element[] {
    return names.flatMap((name) => this.#children?.get(name) ?? []);
  }

  /** The first value that `read` finds in the children with these names. */
  find<T>(names: string[], read: (child: Element) => T | null | undefined): T | null {
    for (const name of names) {
      for (const child of this.#children?.get(name) ?? []) {
        const value = read(child) ?? null;
        if (value !== null) return value;
      }
    }
    return null;
  }

  /** The first of these children that is not empty, as one line. */
  line(...names: string[]): string | null {
    return this.find(names, (child) => line(child.text));
  }

  attribute(name: string): string | undefined {
    return this.#attributes.get(name);
  }

  /** The address in the first of these attributes that holds one. */
  address(...names: string[]): string | null {
    return names.map((name) => address(this.attribute(name), this.base)).find(Boolean) ?? null;
  }

  get textAddress(): string | null {
    return address(this.text, this.base);
  }

  get text(): string {
    return unwrap(this.content.slice(0, MAX_CONTENT_LENGTH));
  }

  /** As `text`, but HTML that was written without escaping keeps its own references. */
  get markup(): string {
    const content = this.content.slice(0, MAX_CONTENT_LENGTH);
    const isInline = /^\s*<[a-z]/i.test(content) && !content.includes('&lt;/');
    return isInline || this.attribute('type') === 'xhtml' ? unwrap(content, String) : this.text;
  }
}
