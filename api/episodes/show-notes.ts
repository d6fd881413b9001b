import { renderMarkdown } from '../platform/markdown.ts';

export function renderShowNotes(description: string) {
  const { html, summary } = renderMarkdown(description);
  return { description, description_html: html, summary };
}
