/** Checks a config's text and turns it into keys and values. It pulls in five parsers: import it on first use. */
import type { ConfigType } from '../model/config-type.ts';
import { say } from '../model/messages/message.ts';
import { Lines } from './lines.ts';
import { parseJson } from './parse-json.ts';
import { parseProperties } from './parse-properties.ts';
import { parseToml } from './parse-toml.ts';
import { parseXml } from './parse-xml.ts';
import { parseYaml } from './parse-yaml.ts';
import { parseLimits, Refusal, type Flaw, type Problem, type Report } from './problems.ts';
import { flattenTrees, type Scalar, type Tree } from './tree.ts';

export { changedKeys, type KeyChange } from './changed-keys.ts';
export { parseLimits, type Problem } from './problems.ts';

export interface Property extends Omit<Scalar, 'offset'> {
  /** Unknown for TOML. */
  readonly line?: number;
}

export type Properties = ReadonlyMap<string, Property>;

export interface ParsedConfig {
  /** In the order of the text. */
  readonly problems: Problem[];
  /** Undefined when the text has an error or is too large, and for types without keys (text, HTML). */
  readonly documents: Properties[] | undefined;
}

const parsers: Partial<Record<ConfigType, (text: string, report: Report) => Tree[]>> = {
  yaml: parseYaml,
  properties: parseProperties,
  json: parseJson,
  xml: parseXml,
  toml: parseToml,
};

export function parseConfig(content: string, type: ConfigType): ParsedConfig {
  const parser = parsers[type];
  if (!parser) return { problems: [], documents: undefined };
  if (content.length > parseLimits.characters) {
    const reason = say('formats.too-large', { max: parseLimits.characters });
    const problem: Problem = { code: 'too-large', severity: 'warning', reason, from: 0, to: 0, line: 1, column: 1 };
    return { problems: [problem], documents: undefined };
  }
  if (content.trim() === '') return { problems: [], documents: [] };

  // A lone carriage return ends a line for Java, but not for all of these parsers.
  const text = content.replace(/^\uFEFF/, '').replace(/\r(?!\n)/g, '\n');
  const { flaws, flat } = run(parser, text);
  const lines = new Lines(text);
  const inContent = (offset: number): number => Math.min(offset + content.length - text.length, content.length);
  const locate = (flaw: Flaw): Problem => {
    const line = lines.lineAt(flaw.from);
    const column = flaw.from - lines.startOf(line) + 1;
    return { ...flaw, from: inContent(flaw.from), to: inContent(flaw.to), line, column };
  };
  const property = ({ offset, ...scalar }: Scalar): Property =>
    offset === undefined ? scalar : { line: lines.lineAt(offset), ...scalar };

  return {
    problems: flaws.sort((a, b) => a.from - b.from).map(locate),
    documents: flat?.map((keys) => new Map(Array.from(keys, ([key, scalar]) => [key, property(scalar)]))),
  };
}

function run(
  parser: (text: string, report: Report) => Tree[],
  text: string,
): { flaws: Flaw[]; flat?: Map<string, Scalar>[] } {
  // Errors and warnings each have their own limit, so that a flood of warnings cannot hide an error.
  const found: Record<Flaw['severity'], Flaw[]> = { error: [], warning: [] };
  const report: Report = (flaw) => {
    if (flaw.severity === 'error' && found.error.length === parseLimits.problems - 1) throw new Refusal(flaw);
    if (found[flaw.severity].length < parseLimits.problems) found[flaw.severity].push(flaw);
  };
  try {
    const trees = parser(text, report);
    if (found.error.length === 0) return { flaws: found.warning, flat: flattenTrees(trees) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    found.error.push(error.flaw);
  }
  return { flaws: [...found.error, ...found.warning] };
}

export function validateConfig(content: string, type: ConfigType): Problem[] {
  return parseConfig(content, type).problems;
}

/** All keys of a text, later documents winning. Undefined where `ParsedConfig.documents` is. */
export function flattenConfig(content: string, type: ConfigType): Properties | undefined {
  const { documents } = parseConfig(content, type);
  return documents && mergeDocuments(documents);
}

export function mergeDocuments(documents: readonly Properties[]): Properties {
  return new Map(documents.flatMap((document) => [...document]));
}
