/** Turns the names of files in an answer into links. The core says which names are files. */

import type { NamedFile } from '../protocol';
import type { Node } from './markdown';

/** The elements that do not begin a new line. */
const INLINE = ['strong', 'em', 's', 'code', 'td', 'th'];

/** Goes through the texts outside links in order, and puts what `visit` makes of each in its place. */
function mapTexts(nodes: Node[], visit: (text: string, isOwn: boolean) => Node[] | undefined): Node[] {
  const mapped = nodes.flatMap((node) => {
    if (node.type === 'text') return visit(node.text, true) ?? [node];
    if (node.type !== 'element') return [node];
    const children = mapTexts(node.children, visit);
    // What parts one cell or paragraph from the next belongs to the text, but to no node.
    if (node.tag === 'td' || node.tag === 'th') visit(' ', false);
    else if (!INLINE.includes(node.tag)) visit('\n', false);
    return [children === node.children ? node : { ...node, children }];
  });
  return mapped.length === nodes.length && mapped.every((node, at) => node === nodes[at]) ? nodes : mapped;
}

/** The text in which names are looked for. */
export function plainText(nodes: Node[]): string {
  let all = '';
  mapTexts(nodes, (text) => void (all += text));
  return all;
}

/** The same nodes with a link for each of the `files` that were found in their plain text. */
export function withFiles(nodes: Node[], files: NamedFile[]): Node[] {
  if (files.length === 0) return nodes;
  let offset = 0;
  return mapTexts(nodes, (text, isOwn) => {
    const start = offset;
    offset += text.length;
    // An answer that is still coming may have changed since.
    const within = files.filter(
      (file) => isOwn && file.start >= start && text.startsWith(file.name, file.start - start),
    );
    if (within.length === 0) return undefined;
    const pieces: Node[] = [];
    let done = 0;
    for (const file of within) {
      pieces.push({ type: 'text', text: text.slice(done, file.start - start) }, { type: 'file', file });
      done = file.start - start + file.name.length;
    }
    return [...pieces, { type: 'text', text: text.slice(done) }];
  });
}
