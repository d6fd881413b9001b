import { Element } from './element.ts';
import { type Tag, tagsOf } from './markup.ts';
import { resolveName, type Scope, scopeOf } from './namespaces.ts';

const MAX_DEPTH = 32;
/** For each item, and for the channel. */
const MAX_ELEMENTS = 20_000;
const ROOT = /^(?:[\w.-]+:)?(rss|rdf|feed|channel)$/;
const ITEMS = new Set(['item', 'atom:entry']);
// Unescaped show notes. They stay in their parent's content, and are often left open.
const HTML = /^(a|b|i|u|p|br|hr|em|strong|span|div|font|img|ul|ol|li|h\d|t[rdh])$/;

interface Frame {
  tag: Tag;
  element: Element;
  scope: Scope;
  firstChildStart?: number;
}

function rootFrame(tag: Tag, url: string): Frame {
  const scope = scopeOf(tag.attributes, { prefixes: new Map() });
  const isAtom = tag.name.endsWith('feed');
  // The root's name says more about tags without a prefix than its declaration does.
  const prefixes = new Map([['', isAtom ? 'atom' : '']]);
  const element = new Element(tag.name, tag, url);
  return { tag, element, scope: { prefixes, outer: scope } };
}

/** Builds the channel, and hands over each item as it ends without keeping it. */
class Builder {
  readonly #text: string;
  readonly #onItem: (item: Element, channel: Element) => void;
  readonly #root: Frame;
  readonly #open: Frame[] = [];
  #item: Frame | undefined;
  #counts = { channel: 0, item: 0 };
  channel: Element;
  isClosed: boolean;

  constructor(text: string, root: Frame, onItem: (item: Element, channel: Element) => void) {
    this.#text = text;
    this.#root = root;
    this.#onItem = onItem;
    this.channel = root.element;
    this.isClosed = root.tag.kind === 'empty';
  }

  get isRss(): boolean {
    return this.#root.tag.name.endsWith('rss');
  }

  get #top(): Frame {
    return this.#open.at(-1) ?? this.#root;
  }

  open(tag: Tag) {
    const scope = scopeOf(tag.attributes, this.#top.scope);
    const name = resolveName(tag.name, scope);
    const isItem = ITEMS.has(name);
    if (isItem && this.#item) this.#closeDownTo(this.#item, tag.start);
    if (isItem) this.#counts.item = 0;
    else if (this.#open.length >= MAX_DEPTH) return;
    else if (++this.#counts[this.#item ? 'item' : 'channel'] > MAX_ELEMENTS) return;

    const parent = this.#top;
    const frame = { tag, scope, element: new Element(name, tag, parent.element.base) };
    parent.firstChildStart ??= tag.start;
    if (isItem) this.#item = frame;
    else parent.element.add(frame.element);
    if (name === 'channel' && this.channel === this.#root.element) this.channel = frame.element;

    this.#open.push(frame);
    if (tag.kind === 'empty') this.#closeDownTo(frame, tag.end);
  }

  close(tag: Tag) {
    this.isClosed = tag.name === this.#root.tag.name;
    const frame = this.isClosed
      ? this.#open[0]
      : this.#open.findLast((each) => each.tag.name === tag.name);
    if (frame) this.#closeDownTo(frame, tag.start);
  }

  /** Gives the channel what it lost to tags left open. An unfinished item is dropped. */
  finish() {
    if (this.#item) this.#open.length = this.#open.indexOf(this.#item);
    const [outermost] = this.#open;
    if (outermost) this.#closeDownTo(outermost, this.#top.tag.end);
  }

  #closeDownTo(target: Frame, end: number) {
    for (let frame = this.#open.pop(); frame; frame = this.#open.pop()) {
      const { tag, element, firstChildStart = end } = frame;
      if (frame === this.#item) {
        this.#item = undefined;
        this.#onItem(element, this.channel);
      } else if (frame === target) {
        element.content = this.#text.slice(tag.end, end);
      } else {
        // It was never closed, so what looked like its children are its siblings.
        element.content = this.#text.slice(tag.end, firstChildStart);
        for (const child of element.children) this.#top.element.add(child);
      }
      if (frame === target) return;
    }
  }
}

/** Null if the text holds no RSS, RDF or Atom document. */
export function walkDocument(
  text: string,
  url: string,
  onItem: (item: Element, channel: Element) => void,
) {
  let builder: Builder | undefined;
  let last: Tag | undefined;
  for (const tag of tagsOf(text)) {
    last = tag;
    if (!builder) {
      if (tag.kind === 'close' || !ROOT.test(tag.name)) continue;
      builder = new Builder(text, rootFrame(tag, url), onItem);
    } else if (HTML.test(tag.name)) continue;
    else if (tag.kind === 'close') builder.close(tag);
    else builder.open(tag);
    if (builder.isClosed) break;
  }
  if (!builder) return null;
  builder.finish();
  // Only </rss> can follow the channel of an RSS feed. In RDF the items do.
  const lacksOnlyRootEnd = builder.isRss && last?.kind === 'close' && last.name === 'channel';
  return { channel: builder.channel, isCutOff: !builder.isClosed && !lacksOnlyRootEnd };
}
