// Follows a site's links over HTTP, as one visitor.
import { Parser } from 'htmlparser2';

interface Markup {
  links: string[];
  ids: Set<string>;
  /** Its tags, classes and Astro's marks, which tell what components it is made of. */
  parts: Set<string>;
}

function readMarkup(html: string) {
  const markup: Markup = { links: [], ids: new Set(), parts: new Set() };
  new Parser({
    onopentag(tag, attributes) {
      const { id, href, src, srcset = '', class: classes = '' } = attributes;
      const sizes = srcset.split(',').map((choice) => choice.trim().split(' ')[0]);
      markup.links.push(...[href, src, ...sizes].filter(Boolean));
      markup.ids.add(id);
      const marks = Object.keys(attributes).filter((name) => name.startsWith('data-astro-cid-'));
      for (const part of [`<${tag}>`, ...marks, ...classes.split(' ')]) markup.parts.add(part);
    },
  }).end(html);
  return markup;
}

export function createCrawler(origin: string, token?: string) {
  const headers = token ? { cookie: `auth-token=${token}` } : {};
  /** Each address on the site, with the first page that led to it. */
  const sources = new Map<string, string>();
  const pages = new Map<string, Markup>();
  const anchors = new Map<string, string>();
  const faults: string[] = [];

  function add(link: string, from = '/') {
    const url = new URL(link, origin + from);
    if (url.origin !== origin) return;
    const path = url.pathname + url.search;
    if (!sources.has(path)) sources.set(path, from);
    // A fragment such as "#t=30" is a time, which names no element.
    if (/^#[^=]+$/.test(url.hash)) anchors.set(path + url.hash, from);
  }

  async function read(path: string) {
    const response = await fetch(origin + path, { headers, redirect: 'manual' });
    const { status } = response;
    if (status >= 400) faults.push(`${status} for ${path}, linked from ${sources.get(path)}`);
    if (response.headers.has('location')) add(response.headers.get('location'), path);
    const isPage = status === 200 && response.headers.get('content-type').startsWith('text/html');
    // A live stream would never end.
    if (!isPage) return void (await response.body?.cancel());

    const markup = readMarkup(await response.text());
    pages.set(path, markup);
    for (const link of markup.links) add(link, path);
    return markup;
  }

  return {
    add,

    /** Asks for each address, even one added on the way. Only a whole page has any parts. */
    async *answers() {
      for (const path of sources.keys()) {
        const markup = await read(path);
        yield { path, parts: markup?.parts.has('<html>') ? markup.parts : new Set<string>() };
      }
    },

    brokenLinks() {
      const lost = [...anchors].filter(([link]) => {
        const [path, id] = link.split('#');
        return pages.get(path)?.ids.has(decodeURIComponent(id)) === false;
      });
      return [...faults, ...lost.map(([link, from]) => `Nothing at ${link}, linked from ${from}`)];
    },
  };
}
