import { LRUCache } from 'lru-cache';
import { javaDouble } from '../../../formats/java-scalars.ts';
import { Lines } from '../../../formats/lines.ts';
import { mergeDocuments, parseConfig, type ParsedConfig, type Properties } from '../../../formats/parse.ts';
import { isAtLeast } from '../../../formats/version-numbers.ts';
import type { ConfigType } from '../../../model/config-type.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { say } from '../../../model/messages/message.ts';
import { StartFailure, type Notes } from '../notes.ts';

/** An open Explain page asks again at every publish, mostly about unchanged texts. */
const parsed = new LRUCache<string, ParsedConfig>({
  maxSize: 4 * 1024 * 1024,
  sizeCalculation: (_, key) => key.length,
});

/** A text's documents as this Boot version's loader gives them. Throws StartFailure where that loader would throw. */
export function loadDocuments(name: string, text: string, type: ConfigType, boot: string): Properties[] {
  const cacheKey = `${type}:${text}`;
  const result = parsed.get(cacheKey) ?? parseConfig(text, type);
  parsed.set(cacheKey, result);

  const { documents, problems } = result;
  const problem = problems.find(({ severity, code }) => severity === 'error' || code === 'unknown-tag');
  if (problem && problem.code !== 'expands-too-far') {
    throw new StartFailure(say('formats.at-line', { name, line: problem.line, reason: problem.reason }));
  }
  if (!documents)
    throw new ConfdeskError('too-large', say('explain.unexplainable', { name, reason: problems[0]?.reason ?? '' }));
  if (type === 'properties' && !isAtLeast(boot, '2.4')) return [mergeDocuments(documents)];
  return type === 'yaml' ? documents.map((document) => inYamlDialect(document, boot)) : documents;
}

/** Characters that an editor does not show, and that Spring takes for part of a key. */
export function noteInvisibleText(source: string, text: string, type: ConfigType, notes: Notes): void {
  if (type === 'properties' && /^(\uFEFF|\xEF\xBB\xBF)/.test(text)) notes.add('warning', 'byte-order-mark', { source });
  const at = type === 'yaml' ? text.search(/^ *(?:-|[\w.-]+:)?[\xA0\u3000]/m) : -1;
  if (at >= 0) notes.add('warning', 'odd-space', { source, line: String(new Lines(text).lineAt(at)) });
}

function inYamlDialect(document: Properties, boot: string): Properties {
  const keepsEmptyMaps = isAtLeast(boot, '2.4') && !isAtLeast(boot, '3.3');
  const paddedIsNumber = !isAtLeast(boot, '2.7');
  const result = new Map(document);
  for (const [key, { kind, value, line, zeroPadded }] of document) {
    if (kind === 'empty-map' && !keepsEmptyMaps) result.delete(key);
    if (zeroPadded && paddedIsNumber)
      result.set(key, { kind: 'number', value: javaDouble(Number(value)), line, respelled: true });
  }
  return result;
}
