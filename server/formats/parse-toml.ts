import { parse, TomlDate, TomlError } from 'smol-toml';
import { javaDouble } from './java-scalars.ts';
import { Lines } from './lines.ts';
import { parseLimits, Refusal, syntaxError, tooDeep } from './problems.ts';
import type { Tree } from './tree.ts';

export function parseToml(text: string): Tree[] {
  try {
    return [treeOf(parse(text, { integersAsBigInt: true, maxDepth: parseLimits.depth }), 0)];
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const offset = new Lines(text).startOf(error.line) + error.column - 1;
    const [diagnostic = ''] = error.message.split('\n');
    if (diagnostic.includes('excessively nested')) throw tooDeep(offset);
    throw new Refusal({
      ...syntaxError(diagnostic, offset),
      code: diagnostic.includes('redefine') ? 'duplicate-key' : 'syntax',
    });
  }
}

function treeOf(value: unknown, depth: number): Tree {
  if (depth > parseLimits.depth) throw tooDeep(0);
  if (typeof value === 'string') return { kind: 'string', value };
  if (typeof value === 'boolean') return { kind: 'boolean', value: String(value) };
  if (typeof value === 'bigint') return { kind: 'number', value: String(value) };
  if (typeof value === 'number') return { kind: 'number', value: javaDouble(value) };
  if (value instanceof TomlDate) return { kind: 'string', value: value.toISOString() };
  if (Array.isArray(value)) return value.map((item) => treeOf(item, depth + 1));
  return new Map(Object.entries(value as object).map(([key, child]) => [key, treeOf(child, depth + 1)]));
}
