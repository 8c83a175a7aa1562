/** Markdown as a tree of a few known elements. No HTML is made or read on the way. */

import markdownIt, { type Token } from 'markdown-it';
import type { NamedFile } from '../protocol';

export type Node =
  | { type: 'text'; text: string }
  | { type: 'code'; language: string; text: string }
  | { type: 'link'; url: string; children: Node[] }
  | { type: 'picture'; url: string; text: string }
  | { type: 'file'; file: NamedFile }
  | { type: 'task'; done: boolean }
  | { type: 'element'; tag: string; start?: number; align?: string; children: Node[] };

const parser = markdownIt({ html: false, linkify: true });
// Otherwise `notes.md` and `run.sh` would pass for hosts.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

/**
 * Makes a parser for one text, which may be streaming in. Only its end is parsed again as it grows, and the
 * blocks before that stay the same objects, so that they are not drawn again either.
 */
export function markdownParser(): (source: string) => Node[] {
  let settled = { source: '', blocks: [] as Node[] };
  return (source) => {
    // A link's definition may stand anywhere, and changes the blocks that use it.
    if (!source.startsWith(settled.source) || /^ {0,3}\[.+\]:/m.test(source))
      settled = { source: '', blocks: [] };
    const rest = source.slice(settled.source.length);
    const tokens = parser.parse(rest, {});
    const blocks = [...settled.blocks, ...nest(tokens)];
    // The last block may yet turn out to belong to the one before it, such as a list's next item.
    const line = tokens.filter(({ level, nesting }) => level === 0 && nesting >= 0).at(-2)?.map?.[0];
    if (line) {
      const lines = rest.split(/(?<=\n|\r(?!\n))/, line);
      settled = { source: settled.source + lines.join(''), blocks: blocks.slice(0, -2) };
    }
    return blocks;
  };
}

function nest(tokens: Token[]): Node[] {
  const top: Node[] = [];
  const open = [top];
  tokens.forEach((token, index) => {
    // The paragraphs of a tight list are hidden.
    if (token.hidden) return;
    const siblings = open.at(-1) ?? top;
    if (token.nesting === 1) {
      const children: Node[] = [];
      siblings.push(parent(token, children));
      open.push(children);
    } else if (token.nesting === -1) {
      open.pop();
    } else {
      const nodes = leaves(token);
      for (const node of tokens[index - 2]?.type === 'list_item_open' ? withTask(nodes) : nodes)
        siblings.push(node);
    }
  });
  return top;
}

function attribute(token: Token, name: string): string {
  return String(token.attrGet(name) ?? '');
}

function parent(token: Token, children: Node[]): Node {
  if (token.type === 'link_open') return { type: 'link', url: attribute(token, 'href'), children };
  const start = token.attrGet('start') === null ? undefined : Number(attribute(token, 'start'));
  const align = attribute(token, 'style').split(':')[1];
  return { type: 'element', tag: token.tag, start, align, children };
}

function leaves(token: Token): Node[] {
  const text = token.content;
  switch (token.type) {
    case 'inline':
      return nest(token.children ?? []);
    case 'fence':
    case 'code_block':
      return [
        { type: 'code', language: token.info.trim().split(/\s/)[0] ?? '', text: text.replace(/\n$/, '') },
      ];
    case 'code_inline':
      return [{ type: 'element', tag: 'code', children: [{ type: 'text', text }] }];
    case 'image':
      return [{ type: 'picture', url: attribute(token, 'src'), text }];
    case 'hardbreak':
    case 'hr':
      return [{ type: 'element', tag: token.tag, children: [] }];
    case 'softbreak':
      return [{ type: 'text', text: '\n' }];
    default:
      return [{ type: 'text', text }];
  }
}

/** Turns a list item's leading `[ ]` or `[x]` into a box. */
function withTask(nodes: Node[]): Node[] {
  const [first, ...rest] = nodes;
  if (first?.type !== 'text' || !/^\[[ xX]\] /.test(first.text)) return nodes;
  return [
    { type: 'task', done: first.text[1] !== ' ' },
    { type: 'text', text: first.text.slice(4) },
    ...rest,
  ];
}
