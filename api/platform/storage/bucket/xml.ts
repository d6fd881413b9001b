import { DomUtils, parseDocument } from 'htmlparser2';

type Nodes = ReturnType<typeof parseDocument>['children'];

export interface Xml {
  /** The text of the first element of this name, or the empty text. */
  text(name: string): string;
  all(name: string): Xml[];
}

const within = (nodes: Nodes): Xml => ({
  text: (name) => DomUtils.textContent(DomUtils.getElementsByTagName(name, nodes, true, 1)),
  all: (name) => DomUtils.getElementsByTagName(name, nodes).map(({ children }) => within(children)),
});

export const parseXml = (text: string) => within(parseDocument(text, { xmlMode: true }).children);
