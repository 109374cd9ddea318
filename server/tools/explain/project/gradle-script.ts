/** Patterns that Gradle's Groovy and Kotlin scripts share. */
import { replaceTokens } from './build.ts';

type Read = (name: string) => string | undefined;
/** Its keys are spelled as accessors spell them. */
type Catalog = ReadonlyMap<string, string>;

const bootPlugin = 'spring-boot-gradle-plugin';

/** An unclosed string ends with its line, and an unclosed comment with the script. */
export function withoutComments(script: string): string {
  const stringOrComment = /("(?:\\.|[^"\\\n]+)*"?|'(?:\\.|[^'\\\n]+)*'?)|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
  return script.replace(/\r\n?/g, '\n').replace(stringOrComment, '$1');
}

/** The bodies of the outermost blocks that `opening`, which ends in a brace, finds. */
export function blocksNamed(script: string, opening: RegExp): string[] {
  const blocks: string[] = [];
  let end = 0;
  for (const match of script.matchAll(opening)) {
    if (match.index < end) continue;
    const start = (end = match.index + match[0].length);
    for (let depth = 1; depth > 0 && end < script.length; end++) {
      if (script[end] === '{') depth++;
      else if (script[end] === '}') depth--;
    }
    blocks.push(script.slice(start, end));
  }
  return blocks;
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

export function pluginsIn(script: string): string[] {
  return Array.from(
    script.matchAll(/\b(?:id|apply\b\s*\(?\s*plugin\s*[:=])\s*\(?\s*['"]([\w.-]+)['"]/g),
    ([, id = '']) => id,
  );
}

/** `:shop:order-api` and the accessor `projects.shop.orderApi` have the same one. */
const moduleId = (name: string): string =>
  name.replace(/^:/, '').replace(/[:.]/g, '/').replace(/[-_]/g, '').toLowerCase();

/** From a settings script: each module's folder, relative to the root. */
export function modulePaths(settings: string): Map<string, string> {
  const paths = new Map<string, string>();
  for (const [, name = ''] of settings.matchAll(/['"]:?([\w.:-]+)['"]/g))
    paths.set(moduleId(name), name.replaceAll(':', '/'));
  const moved = /project\(\s*['"]([\w.:-]+)['"]\s*\)\.projectDir\s*=[^'"\n]*['"](?:\$\{?\w+\}?\/)?([^'"\n]+)['"]/g;
  for (const [, name = '', path = ''] of settings.matchAll(moved)) paths.set(moduleId(name), path);
  return paths;
}

/** The modules that these lines name: `project(':a')`, with `path` as an argument or in a map, and `projects.a`. */
export function projectsIn(lines: string, paths: ReadonlyMap<string, string>): { name: string; path: string }[] {
  const named =
    /\bproject\s*\((?:[^()\n]{0,100}?(?:mapOf\s*\([^()\n]{0,100}?)?\bpath['"]?\s*(?:[:=]|to\b))?\s*['"]([\w.:-]+)['"]|\bprojects\.([\w.]+)/g;
  return Array.from(lines.matchAll(named), ([, written, accessor = '']) => {
    const name = written ?? accessor;
    return { name, path: paths.get(moduleId(name)) ?? name.replace(/^:/, '').replaceAll(':', '/') };
  });
}

const dotted = (name: string): string => name.replace(/[-_]/g, '.');

/** From the flattened entries of `libs.versions.toml`. */
export function catalogOf(entries: readonly [string, string][]): Catalog {
  return new Map(entries.map(([key, value]) => [dotted(key), value]));
}

function bundleMembers(bundle: string, catalog: Catalog): string[] {
  const members: string[] = [];
  for (let member; (member = catalog.get(`${bundle}[${members.length}]`)) !== undefined;) members.push(member);
  return members;
}

/** Resolves an accessor of the version catalog, such as `nacos.config`, `bundles.cloud` or `plugins.boot`. */
function fromCatalog(accessor: string, catalog: Catalog): [string, string][] {
  const name = accessor.replace(/\.get(\..*)?$/, '');
  const paths = name.startsWith('bundles.')
    ? bundleMembers(name, catalog).map((member) => `libraries.${dotted(member)}`)
    : [name.startsWith('plugins.') ? name : `libraries.${name}`];

  return paths.map((path) => {
    const field = (suffix: string): string | undefined => catalog.get(path + suffix);
    const version = field('.version') ?? catalog.get(`versions.${dotted(field('.version.ref') ?? '')}`);
    const [first, second, third] = (field('') ?? field('.module') ?? field('.id') ?? '').split(':');
    if (path.startsWith('plugins.'))
      return [first === 'org.springframework.boot' ? bootPlugin : '', version ?? second ?? ''];
    return [second ?? field('.name') ?? '', version ?? third ?? ''];
  });
}
