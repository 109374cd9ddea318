import { parseLines, type Comment, type Pair } from 'dot-properties';
import { say } from '../model/messages/message.ts';
import { characterBudget, duplicateKey, errorAt, type Report, type Spend } from './problems.ts';
import type { Tree } from './tree.ts';

type Line = Required<Pair> | Required<Comment> | { type: 'EMPTY_LINE' };

export function parseProperties(text: string, report: Report): Tree[] {
  const documents: Map<string, Tree>[] = [];
  let document: Map<string, Tree> | undefined;
  let lastCommentMark: string | undefined;
  const spend = characterBudget();

  for (const line of parseLines(text, true) as Line[]) {
    if (line.type === 'COMMENT') {
      // Spring Boot takes `#---` for a separator only at the start of a line, and with no comment beside it.
      const mark = line.comment.charAt(0);
      const startsLine = /^[\r\n]?$/.test(text.charAt(line.range[0] - 1));
      if (startsLine && mark !== lastCommentMark && /^.---\s*$/.test(line.comment)) document = undefined;
      else [document, lastCommentMark] = [documents.at(-1), mark];
    } else if (line.type === 'PAIR') {
      lastCommentMark = undefined;
      if (!document) documents.push((document = new Map<string, Tree>()));
      addPair(line, document, text, report, spend);
    }
  }
  return documents;
}

function addPair(pair: Required<Pair>, document: Map<string, Tree>, text: string, report: Report, spend: Spend): void {
  const [offset, keyEnd, , end] = pair.range;
  for (const escape of text.slice(offset, end).matchAll(/\\(?:(u)(?![\da-fA-F]{4})|.)/gs)) {
    const from = offset + escape.index;
    if (escape[1]) report(errorAt('bad-escape', say('formats.bad-escape'), from, from + 2));
  }

  const key = pair.key.replace(/^[\t ]+|[\t ]$/g, '');
  if (key === '') return;
  if (key.endsWith('[]')) {
    const items = pair.value.split(',');
    spend(key.length * items.length, offset);
    items.forEach((item, index) => {
      document.set(`${key.slice(0, -2)}[${index}]`, { kind: 'string', value: item.trimStart(), offset });
    });
    return;
  }
  if (document.has(key)) report(duplicateKey(key, 'warning', offset, keyEnd));
  document.set(key, { kind: 'string', value: pair.value, offset });
}
