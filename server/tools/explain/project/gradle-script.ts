/** Patterns that Gradle's Groovy and Kotlin scripts share. */
import { replaceTokens } from './build.ts';

type Read = (name: string) => string | undefined;
type Catalog = ReadonlyMap<string, string>;

const bootPlugin = 'spring-boot-gradle-plugin';

export function withoutComments(script: string): string {
  const stringOrComment = /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
  return script.replace(/\r\n?/g, '\n').replace(stringOrComment, '$1');
}

/** The bodies of the blocks that `opening`, which ends in a brace, finds. */
export function blocksNamed(script: string, opening: RegExp): string[] {
  return Array.from(script.matchAll(opening), (match) => {
    const start = match.index + match[0].length;
    let end = start;
    for (let depth = 1; depth > 0 && end < script.length; end++) {
      if (script[end] === '{') depth++;
      else if (script[end] === '}') depth--;
    }
    return script.slice(start, end);
  });
}

/** `x = '1'`, `set('x', '1')`, `extra["x"] = "1"`, `val x by extra("1")` and `version '1'`. */
export function literalAssignments(script: string): [string, string][] {
  const forms = [
    /\b(\w+)(?:\s*:\s*String)?\s*=\s*['"]([^'"\n]*)['"]/g,
    /(?:set\(|extra\[|ext\[)\s*['"]([\w.-]+)['"]\s*(?:,|\]\s*=)\s*['"]([^'"\n]*)['"]/g,
    /\bval (\w+)(?:\s*:\s*String)? by extra\(\s*"([^"\n]*)"/g,
    /^[ \t]*(version|group) +['"]([^'"\n]*)['"]/gm,
  ];
  return forms.flatMap((form) =>
    Array.from(script.matchAll(form), ([, name = '', value = '']): [string, string] => [name, value]),
  );
}

/** Each artifact that the text names, with its version or a blank. */
export function coordinatesIn(script: string, read: Read, catalog: Catalog): [string, string][] {
  const text = replaceTokens(
    script.replace(/\$\{\s*(?:[\w.]*[pP]roperty\(|[\w.]*extra\[)['"]([\w.-]+)['"][)\]]\s*\}/g, '$${$1}'),
    /\$\{?([\w.-]*\w)\}?/g,
    read,
  );
  const found = (pattern: RegExp): [string, string][] =>
    Array.from(text.matchAll(pattern), ({ groups: { artifact = bootPlugin, version = '' } = {} }) => [
      artifact,
      read(version) ?? version,
    ]);
  return [
    ...found(/['"][\w.-]+:(?<artifact>[\w.-]+)(?::(?<version>[^'"\n]*))?['"]/g),
    ...found(/\bname\s*[:=]\s*['"](?<artifact>[\w.-]+)['"](?:\s*,\s*version\s*[:=]\s*['"]?(?<version>[\w.-]+))?/g),
    ...found(/['"]org\.springframework\.boot['"]\)?\s+version\s*\(?['"]?(?<version>[\w.-]+)/g),
    ...Array.from(text.matchAll(/\blibs\.([\w.]+)/g)).flatMap(([, accessor = '']) => fromCatalog(accessor, catalog)),
  ];
}

/** Resolves an accessor of the version catalog, such as `nacos.config`, `bundles.cloud` or `plugins.boot`. */
function fromCatalog(accessor: string, catalog: Catalog): [string, string][] {
  const dotted = (name: string): string => name.replace(/[-_]/g, '.');
  const entries = new Map(Array.from(catalog, ([key, value]) => [dotted(key), value]));
  const name = accessor.replace(/\.get(\..*)?$/, '');
  const members = Array.from(entries).filter(([key]) => key.startsWith(`${name}[`));
  const paths = name.startsWith('bundles.')
    ? members.map(([, member]) => `libraries.${dotted(member)}`)
    : [name.startsWith('plugins.') ? name : `libraries.${name}`];

  return paths.map((path) => {
    const field = (suffix: string): string | undefined => entries.get(path + suffix);
    const version = field('.version') ?? entries.get(`versions.${dotted(field('.version.ref') ?? '')}`);
    const [first, second, third] = (field('') ?? field('.module') ?? field('.id') ?? '').split(':');
    if (path.startsWith('plugins.'))
      return [first === 'org.springframework.boot' ? bootPlugin : '', version ?? second ?? ''];
    return [second ?? field('.name') ?? '', version ?? third ?? ''];
  });
}
