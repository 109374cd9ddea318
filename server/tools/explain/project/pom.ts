import { XmlElement } from '@rgrove/parse-xml';
import { Lines } from '../../../formats/lines.ts';
import { readXml } from '../../../formats/parse-xml.ts';
import { Refusal } from '../../../formats/problems.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { say } from '../../../model/messages/message.ts';
import { readProjectText } from './disk.ts';

/** Undefined if there is no such file. */
export async function readPom(path: string): Promise<XmlElement | undefined> {
  const text = await readProjectText(path);
  if (text === undefined) return undefined;
  try {
    return readXml(text).root ?? undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const line = new Lines(text).lineAt(error.flaw.from);
    throw new ConfdeskError('invalid', say('formats.at-line', { name: path, line, reason: error.flaw.reason }), {
      path,
      line,
    });
  }
}

/** The elements at a path such as `dependencies/dependency`; `*` is any name. */
export function select(element: XmlElement, path: string): XmlElement[] {
  return path
    .split('/')
    .reduce(
      (parents, name) =>
        parents
          .flatMap(({ children }) => children.filter((child) => child instanceof XmlElement))
          .filter((child) => name === '*' || child.name === name),
      [element],
    );
}

export function textsAt(element: XmlElement, path: string): string[] {
  return select(element, path).map(({ text }) => text.trim());
}

export function textAt(element: XmlElement, path: string): string | undefined {
  return textsAt(element, path)[0];
}
