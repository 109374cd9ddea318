/** What a module's Java and Kotlin sources say about its configuration. They are searched as text, not compiled. */
import { basename, join } from 'node:path';
import { entriesOf, readProjectText } from './disk.ts';
import { withoutComments } from './gradle-script.ts';

/** One `@PropertySource` or `@NacosPropertySource`. */
export interface SourceAnnotation {
  readonly name: 'PropertySource' | 'NacosPropertySource';
  /** Each attribute as written, such as `{"a", "b"}` or `true`. */
  readonly attributes: ReadonlyMap<string, string>;
  readonly file: string;
  readonly package: string;
  /** Its class may be left out, by a condition or a profile. */
  readonly conditional: boolean;
  /** Its class is loaded without a component scan. */
  readonly automatic: boolean;
}

export interface Code {
  hasSources: boolean;
  /** The class that starts Spring. `scanned` are the packages that it searches for components. */
  main?: { readonly scanned: string[] };
  /** Launchers and classes that set profiles, imports or Nacos settings. */
  readonly setters: string[];
  readonly annotations: SourceAnnotation[];
  /** The keys that `@Value` asks for with no default, each with a file that does. */
  readonly injected: Map<string, string>;
}

const worthReading = /PropertySource|@Value|\bmain\s*\(|"(spring|nacos)\./;
const startsSpring = /@\w+Application\b|@EnableAutoConfiguration|SpringApplication|runApplication/;
const setsSettings =
  /\b(setProperty|put|putIfAbsent|properties)\s*\(\s*"(spring\.(cloud\.nacos\.(?!discovery)|nacos|profiles|config\.|application\.name)|nacos\.config)|\.setAdditionalProfiles\(/;
const annotation = /@(?:[\w.]+\.)?(PropertySource|NacosPropertySource)\s*\(((?:"[^"\n]*"|[^")])*)\)/g;
const attribute = /\s*(?:(\w+)\s*=\s*)?([{[](?:"[^"\n]*"|[^"}\]])*[}\]]|(?:"[^"\n]*"|[^",])+)/g;

export async function readCode(module: string): Promise<Code> {
  const code: Code = { hasSources: false, setters: [], annotations: [], injected: new Map() };
  const registered = (
    await Promise.all(
      ['spring.factories', 'spring/org.springframework.boot.autoconfigure.AutoConfiguration.imports'].map((name) =>
        readProjectText(join(module, 'src/main/resources/META-INF', name)),
      ),
    )
  ).join('\n');
  const folders = ['java', 'kotlin'].map((language) => join(module, 'src/main', language));
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) folders.push(path);
      else if (/\.(java|kt)$/.test(entry.name)) {
        code.hasSources = true;
        const text = (await readProjectText(path)) ?? '';
        if (worthReading.test(text)) search(withoutComments(text), basename(path), registered, code);
      }
    }
  }
  return code;
}

function search(text: string, file: string, registered: string, code: Code): void {
  const ownPackage = /^\s*package\s+([\w.]+)/m.exec(text)?.[1] ?? '';
  if (/\b(void|fun)\s+main\s*\(/.test(text) && startsSpring.test(text)) {
    const scans = text.match(/(?:scanBasePackages\s*=|@ComponentScan\s*\()[^)]{0,2000}/g) ?? [];
    code.main = { scanned: [ownPackage, ...scans.flatMap(stringsIn)] };
    const launcher = /\b([A-Z]\w*)\.(?:run|start)\s*\(/.exec(text)?.[1];
    if (launcher && !/SpringApplication|runApplication/.test(text)) code.setters.push(`${launcher} (${file})`);
  }
  if (setsSettings.test(text)) code.setters.push(file);

  const conditional = /@(Conditional\w*|Profile)\b/.test(text);
  const automatic = registered.includes(`${ownPackage}.${file.replace(/\.\w+$/, '')}`);
  for (const [, name, written = ''] of text.matchAll(annotation)) {
    const attributes = new Map(
      Array.from(written.trim().matchAll(attribute), ([, key = 'value', value = '']) => [key, value.trim()]),
    );
    const kind = name === 'PropertySource' ? name : 'NacosPropertySource';
    code.annotations.push({ name: kind, attributes, file, package: ownPackage, conditional, automatic });
  }
  if (conditional || !/@(Component|Service|Repository|\w*Controller|Configuration|\w+Application)\b/.test(text)) return;
  for (const [, key = ''] of text.matchAll(/@Value\s*\(\s*"\\?\$\{([\w.[\]-]+)\}"/g)) code.injected.set(key, file);
}

/** The string literals in a piece of code. */
export function stringsIn(code: string): string[] {
  return Array.from(code.matchAll(/"([^"\n]*)"/g), ([, text = '']) => text.replaceAll('\\$', '$'));
}
