import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { FEED_URL, itemWith } from '../../../tests/support/feed-samples.ts';
import { readNotes } from './notes.ts';

const notesOf = (written: string) => readNotes(written, FEED_URL);
const link = (url: string, text: string) =>
  `<a href="${url}" rel="nofollow ugc noopener">${text}</a>`;

test.each([
  ['One\ntwo\n\nx < y & <z>', '<p>One<br />two</p><p>x &lt; y &amp; &lt;z&gt;</p>'],
  [
    'See https://example.org/a.',
    `<p>See ${link('https://example.org/a', 'https://example.org/a')}.</p>`,
  ],
  ['<b>One</b>\n\nTwo', '<p><strong>One</strong></p><p>Two</p>'],
  ['One<br>two\n\nThree\nfour', '<p>One<br />two</p><p>Three<br />four</p>'],
  ['One<br>\ntwo<BR/>\r\n\r\nThree', '<p>One<br />two</p><p>Three</p>'],
  ['One<br />\n<br />\nTwo', '<p>One<br /><br />Two</p>'],
  ['<p>One\n\ntwo<br>three</p>', '<p>One two<br />three</p>'],
  ['<h1 style="color:red">Top</h1><p>&nbsp;</p>', '<h3>Top</h3>'],
  ['<div><div>One</div><div>Two</div></div>', '<p>One</p><p>Two</p>'],
  ['<p>a<script>b()</script><style>p{}</style><img src=x onerror=c()></p>', '<p>a</p>'],
  ['<p>a</p><form><input name=a><button>Go</button></form>', '<p>a</p>'],
  ['<a href="java&#9;script:a()">Go</a>', '<p>Go</p>'],
  ['<a href="/a" onclick="b()">Go</a>', `<p>${link('https://example.org/a', 'Go')}</p>`],
  ['&lt;p&gt;Twice&lt;/p&gt;', '<p>Twice</p>'],
])('the notes %j are shown safely', (written, html) => {
  expect(notesOf(written).html).toBe(html);
});

test.each([
  '&lt;p&gt;A &amp;lt;b&amp;gt;&lt;br&gt;c&lt;/p&gt;',
  '<![CDATA[<p>A &lt;b&gt;<br>c</p>]]>',
  '<p>A &lt;b&gt;<br>c',
])('escaped, wrapped and bare HTML read the same: %s', (written) => {
  const { notes } = itemWith(`<description>${written}</description>`);
  expect(notes.html).toBe('<p>A &lt;b&gt;<br />c</p>');
});

test.each([
  ['<p><b>A</b> <a href="/b">b</a> *c*</p>', '**A** [b](https://example.org/b) \\*c\\*'],
  ['<ol><li>A<ul><li>B</li></ul></li><li>C</li></ol>', '1. A\n   - B\n2. C'],
  ['<p>1. In 2024. Then</p>', '1\\. In 2024. Then'],
])('%j can be edited as Markdown', (written, markdown) => {
  expect(notesOf(written).markdown).toBe(markdown);
});

test('the summary is the opening words as plain text', () => {
  expect(notesOf('<h2>A &amp; B</h2><ul><li>c</li><li>d</li></ul>').summary).toBe('A & B c d');
  expect(notesOf('word '.repeat(100)).summary).toBe(`${'word '.repeat(48).trim()}…`);
});

test.each(['a & b ', 'example.org ', '<blockquote>a', '*'])('long notes of %j are cut', (piece) => {
  const { html, markdown } = notesOf(piece.repeat(120_000));
  expect(html).toMatch(/^<.*>$/);
  expect(Math.max(html.length, markdown.length)).toBeLessThanOrEqual(100_000);
});

test('no mix of markup yields a tag or attribute that is not allowed', async () => {
  const pieces = `<p> </p> <div> </div> <a href=" javascript: https://example.org/ " > < </a> <pre>
    <script> </script> <svg> <!-- --> &lt; &quot; &#1; onload=a <img <textarea> <br>`.split(/\s+/);
  const allowed = /<\/?(p|pre|a|br \/)>|<a href="(https?|mailto):[^"<>]*" rel="[a-z ]+">/g;
  const soup = fc.array(fc.constantFrom(' ', '\n', '<a href="', ...pieces), { size: 'medium' });
  const property = fc.property(soup, (parts) => {
    expect(notesOf(parts.join('')).html.replace(allowed, '')).not.toMatch(/[<>]/);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
