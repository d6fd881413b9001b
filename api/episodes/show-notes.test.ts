import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderShowNotes } from './show-notes.ts';

const LINK = '<a href="https://example.org" rel="nofollow ugc noopener">';

test.each([
  ['**Bold** and\nbroken', '<p><strong>Bold</strong> and<br>\nbroken</p>'],
  ['# Guests\n### Ada', '<h3>Guests</h3>\n<h4>Ada</h4>'],
  ['- One', '<ul>\n<li>One</li>\n</ul>'],
  ['See https://example.org', `<p>See ${LINK}https://example.org</a></p>`],
])('a creator writes %j', (markdown, html) => {
  expect(renderShowNotes(markdown).description_html).toBe(html);
});

test.each([
  ['<script>alert(1)</script>', '<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>'],
  ['<img src=x onerror="x()">', '<p>&lt;img src=x onerror=&quot;x()&quot;&gt;</p>'],
  ['[Tap](JavaScript:x())', '<p>[Tap](JavaScript:x())</p>'],
  ['![Pixel](https://example.org)', `<p>!${LINK}Pixel</a></p>`],
])('%j brings no script or picture into the page', (markdown, html) => {
  expect(renderShowNotes(markdown).description_html).toBe(html);
});

test('the summary is the opening words as plain text', () => {
  const summaryOf = (markdown) => renderShowNotes(markdown).summary;
  expect(summaryOf('# Q&A\n\n*With* [Ada](/ada)\n- `1 < 2`')).toBe('Q&A With Ada 1 < 2');
  expect(summaryOf('letters '.repeat(40))).toBe(`${'letters '.repeat(30).trim()}…`);
  expect(summaryOf(`a${'🎙'.repeat(200)}`)).toBe(`a${'🎙'.repeat(119)}…`);
});

test('no mix of markup opens a tag of its own', async () => {
  const pieces = ['<x', '>', '"', '`', '```', '[a](', ')', ' onx=', '\n', '&lt;', 'http://a.b/'];
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { size: 'medium' }), (parts) => {
      const html = renderShowNotes(parts.join('')).description_html;
      expect(html.replace(/"[^"]*"/g, '')).not.toMatch(/<x|<[^>]* onx/);
    }),
    { seed: 1, numRuns: 500 },
  );
});
