import markdownIt, { type Token } from 'markdown-it';

const SUMMARY_LENGTH = 240;

// With HTML off, markup that a creator types stays text, and unsafe link schemes are refused.
// Pictures are off too: one from another site would track listeners and weigh the page down.
const markdown = markdownIt({ html: false, linkify: true, breaks: true }).disable('image');

markdown.linkify.set({ fuzzyLink: true });

function fitIntoPage(token: Token) {
  // The page has its own h1 and h2.
  if (token.type.startsWith('heading_')) token.tag = ['h1', 'h2'].includes(token.tag) ? 'h3' : 'h4';
  if (token.type === 'link_open') token.attrSet('rel', 'nofollow ugc noopener');
  token.children?.forEach(fitIntoPage);
}

function textOf(token: Token): string {
  if (token.children) return `${token.children.map(textOf).join('')} `;
  return token.type.endsWith('break') ? ' ' : token.content;
}

function shorten(text: string): string {
  if (text.length <= SUMMARY_LENGTH) return text;
  const cut = text.slice(0, SUMMARY_LENGTH).replace(/\s\S{0,30}$|[\ud800-\udbff]$/, '');
  return `${cut}…`;
}

/** The two forms that are shown: HTML, and the opening words as plain text. */
export function renderMarkdown(text: string) {
  const tokens = markdown.parse(text, {});
  tokens.forEach(fitIntoPage);
  return {
    html: markdown.renderer.render(tokens, markdown.options, {}).trim(),
    summary: shorten(tokens.map(textOf).join('').replace(/\s+/g, ' ').trim()),
  };
}

/** For an admin's text that is a whole page under its title. */
export function renderPageMarkdown(text: string) {
  const tokens = markdown.parse(text, {});
  for (const token of tokens) if (token.tag === 'h1') token.tag = 'h2';
  return markdown.renderer.render(tokens, markdown.options, {}).trim();
}
