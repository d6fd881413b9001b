import XmlBuilder from 'fast-xml-builder';

const builder = new XmlBuilder({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  cdataPropName: '#cdata',
  suppressEmptyNode: true,
  suppressBooleanAttributes: false,
  format: false,
});

const FORBIDDEN_IN_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** In the tree, `@name` is an attribute, and an undefined value leaves its element out. */
export const xmlFragment = (tree: object) => builder.build(tree).replace(FORBIDDEN_IN_XML, '');

export const xmlDocument = (tree: object) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n${xmlFragment(tree)}`;

export const cdata = (html: string) => ({ '#cdata': html });
