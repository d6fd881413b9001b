import { NodeHtmlMarkdown, type TranslatorConfigFactory } from 'node-html-markdown';

// The library's own rule indents numbered lists too little, and is quadratic in a word's length.
const listItem: TranslatorConfigFactory = ({ listKind, listItemNumber = 1 }) => {
  const marker = listKind === 'OL' ? `${listItemNumber}. ` : '- ';
  return {
    surroundingNewlines: 1,
    postprocess: ({ content }) =>
      marker + content.trim().replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`),
  };
};

const converter = new NodeHtmlMarkdown(
  {
    emDelimiter: '*',
    // With "<" and "&", so that text which looks like markup stays text.
    globalEscape: [/[\\`*_~[\]<]|&(?=#?\w+;)/g, '\\$&'],
    lineStartEscape: [/^( ?)(?:([=>-]|\+ |#{1,6} )|(\d{1,9})([.)] ))/gm, '$1$3\\$2$4'],
  },
  { li: listItem },
);

/** Sanitised HTML as the Markdown in which creators edit show notes. */
export const toMarkdown = (html: string) => converter.translate(html);
