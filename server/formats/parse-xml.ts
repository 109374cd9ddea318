import { parseXml as parse, XmlElement, XmlError, type XmlDocument } from '@rgrove/parse-xml';
import { characterBudget, parseLimits, Refusal, syntaxError, tooDeep } from './problems.ts';
import type { Tree } from './tree.ts';

/** Entities that the text declares are left as written, so nothing expands and nothing is fetched. */
export function readXml(text: string): XmlDocument {
  const declared = new Set(Array.from(text.matchAll(/<!ENTITY\s+([^\s<]+)/g), ([, name = '']) => `&${name};`));
  try {
    return parse(text, {
      includeOffsets: true,
      preserveCdata: true,
      preserveComments: true,
      resolveUndefinedEntity: (entity) => (declared.has(entity) ? entity : undefined),
    });
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep(0);
    if (!(error instanceof XmlError)) throw error;
    // The library counts code points, and appends an excerpt of the text to its message.
    const offset = Array.from(text).slice(0, error.pos).join('').length;
    throw new Refusal(syntaxError(`${error.message.replace(/ \(line \d+, column \d+\)\n.*/s, '')}.`, offset));
  }
}

/** As Spring Cloud Alibaba reads it: repeated elements overwrite each other, and a comment counts as text. */
export function parseXml(text: string): Tree[] {
  const flat = new Map<string, Tree>();
  const spend = characterBudget();

  function visit(element: XmlElement, path: string, depth: number): void {
    if (depth > parseLimits.depth) throw tooDeep(element.start);
    const set = (key: string, value: string): void => {
      spend(key.length, element.start);
      if (value !== '') flat.set(key, { kind: 'string', value, offset: element.start });
    };
    for (const [name, value] of Object.entries(element.attributes)) set(`${path}.${name}`, value);
    for (const child of element.children) {
      if (child instanceof XmlElement) visit(child, `${path}.${child.name}`, depth + 1);
      else set(path, ('text' in child ? child.text : child.content).trim());
    }
  }

  const { root } = readXml(text);
  if (root) visit(root, root.name, 1);
  return [flat];
}
