// Finds the tags of a document that need not be well-formed. Strict parsers refuse real feeds, and
// lenient ones let a "<3" or an open quote swallow the tags after it. A DTD is never interpreted.
import { decodeHTMLStrict } from 'entities';

export interface Tag {
  /** In lower case, as are the names of attributes. */
  name: string;
  writtenName: string;
  kind: 'open' | 'close' | 'empty';
  attributes: Map<string, string>;
  start: number;
  end: number;
}

const MAX_ATTRIBUTES = 64;
const CDATA = '<![CDATA[';
const COMMENT = '<!--';
const TAG_NAME = /<(\/?)([a-z_][\w:.-]{0,99})(?=[\s/>])/iy;
const TAG_END = /[^<>]*>/y;
const ATTRIBUTE_NAME = /[^<>\w]*(?:([\w:.-]+)\s*(=\s*)?)?/y;
// In order: a value that may hold its own quote, one that may hold a "<", one without quotes.
const ATTRIBUTE_VALUE =
  /(["'])([^<]*?)\1(?=\s*[/?]?>|\s+[\w:.-]+\s*=|[\w:.-]+=["'])|"([^"\n]*)(?<!=)"(?=\s|\/?>)|["']?((?:[^\s<>"/]|\/(?!>)){0,4096})/y;

function matchAt(pattern: RegExp, text: string, index: number) {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Only whole references count, so the "&copy=1" of a query string stays as it is. */
export const resolveEntities = (text: string) =>
  text.includes('&') ? decodeHTMLStrict(text) : text;

function readTag(text: string, start: number): Tag | null {
  const [opening, slash, name] = matchAt(TAG_NAME, text, start) ?? [];
  if (!opening || !name) return null;

  const attributes = new Map<string, string>();
  let index = start + opening.length;
  for (let count = 0; count < MAX_ATTRIBUTES && text[index] !== '>'; count++) {
    const [passed = '', key, equals] = matchAt(ATTRIBUTE_NAME, text, index) ?? [];
    index += passed.length;
    if (!key) break;
    const value = equals ? matchAt(ATTRIBUTE_VALUE, text, index) : null;
    if (!value) continue;
    index += value[0].length;
    attributes.set(key.toLowerCase(), resolveEntities(value[2] ?? value[3] ?? value[4] ?? ''));
  }

  const rest = matchAt(TAG_END, text, index);
  if (!rest) return null;
  const end = index + rest[0].length;
  const kind = slash ? 'close' : text[end - 2] === '/' ? 'empty' : 'open';
  return { name: name.toLowerCase(), writtenName: name, kind, attributes, start, end };
}

/** A search that only moves forward and remembers its answer, so that no text is searched twice. */
function finder(text: string, needle: string) {
  let found = -1;
  return (from: number) => {
    if (found < from) found = text.indexOf(needle, from);
    if (found < 0) found = Infinity;
    return found;
  };
}

export function* tagsOf(text: string): Generator<Tag> {
  const nextCdata = finder(text, CDATA);
  const nextCdataEnd = finder(text, ']]>');
  const nextComment = finder(text, COMMENT);
  const nextCommentEnd = finder(text, '-->');
  let lastOpened = '';

  // A section that was never closed ends with its element, not with some later item's section.
  function skipSection(from: number, nextStart: typeof nextCdata, nextEnd: typeof nextCdata) {
    const end = nextEnd(from);
    const next = nextStart(from);
    if (end < next) return end;
    const closing = text.slice(from, next).indexOf(`</${lastOpened}>`);
    return closing < 0 ? end : from + closing;
  }

  for (let index = text.indexOf('<'); index >= 0; index = text.indexOf('<', index)) {
    if (text.startsWith(CDATA, index)) {
      index = skipSection(index + CDATA.length, nextCdata, nextCdataEnd);
    } else if (text.startsWith(COMMENT, index) && nextCommentEnd(index) < Infinity) {
      index = skipSection(index + '<!'.length, nextComment, nextCommentEnd);
    } else if (text.startsWith('<!ENTITY', index)) {
      index += matchAt(/<[^"'<>]*(?:"[^"]*"|'[^']*')?/y, text, index)?.[0].length ?? 1;
    } else {
      const tag = readTag(text, index);
      if (tag?.kind === 'open') lastOpened = tag.writtenName;
      if (tag) yield tag;
      index = tag?.end ?? index + 1;
    }
  }
}

/** What stands between two tags, without comments and with its CDATA sections unwrapped. */
export function unwrap(content: string, readText = resolveEntities): string {
  return content.replace(
    /<!\[CDATA\[(.*?)(?:\]\]>|$)|<!--.*?(?:-->|$)|([^<]+)/gs,
    (_, section?: string, text?: string) => section ?? readText(text ?? ''),
  );
}
