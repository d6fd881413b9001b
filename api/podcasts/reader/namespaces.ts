// The prefix by which the reader knows each namespace, whatever the feed calls it.
const PREFIXES: [RegExp, string][] = [
  [/itunes\.com\/dtds\/podcast/, 'itunes'],
  [/w3\.org\/2005\/atom|purl\.org\/atom\/ns/, 'atom'],
  [/podcastindex\.org\/namespace|podcastindex-org\/podcast-namespace/, 'podcast'],
  [/purl\.org\/rss\/1\.0\/modules\/content/, 'content'],
  [/purl\.org\/dc\/(elements|terms)/, 'dc'],
  [/yahoo\.com\/mrss|rssboard\.org\/media-rss/, 'media'],
  [/podlove\.org\/simple-chapters/, 'psc'],
  [/google\.com\/schemas\/play-podcasts/, 'googleplay'],
  [/purl\.oclc\.org\/net\/rss_2\.0\/enc/, 'enc'],
  [/1999\/02\/22-rdf-syntax-ns/, 'rdf'],
  [/purl\.org\/rss\/1\.0\/?$|userland\.com\/rss2/, ''],
];

/** The prefixes declared on one element, and those around it. */
export interface Scope {
  prefixes: Map<string, string>;
  outer?: Scope;
}

export function scopeOf(attributes: Map<string, string>, outer: Scope): Scope {
  let prefixes: Map<string, string> | undefined;
  for (const [name, value] of attributes) {
    if (name !== 'xmlns' && !name.startsWith('xmlns:')) continue;
    const uri = value.trim().toLowerCase();
    const known = PREFIXES.find(([pattern]) => pattern.test(uri))?.[1];
    if (known !== undefined) (prefixes ??= new Map()).set(name.slice('xmlns:'.length), known);
  }
  return prefixes ? { prefixes, outer } : outer;
}

/** A prefix that is undeclared, or declared with a mistyped URI, is taken at its word. */
export function resolveName(name: string, scope: Scope): string {
  const colon = name.indexOf(':');
  const written = name.slice(0, Math.max(colon, 0));
  for (let next: Scope | undefined = scope; next; next = next.outer) {
    const prefix = next.prefixes.get(written);
    if (prefix !== undefined) return (prefix && `${prefix}:`) + name.slice(colon + 1);
  }
  return name;
}
