/** Properties of the readers of builds and settings. Those of Spring's expressions are in test/reliability. */
import { join } from 'node:path';
import fc from 'fast-check';
import { stringify as toToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { ConfdeskError } from '../../../server/model/errors.ts';
import { Workspace } from '../../../server/tools/explain/project/workspace.ts';
import { variableReader } from '../../../server/tools/explain/project/build.ts';
import { blocksNamed, withoutComments } from '../../../server/tools/explain/project/gradle-script.ts';
import { readGradle } from '../../../server/tools/explain/project/gradle.ts';
import { readMaven } from '../../../server/tools/explain/project/maven.ts';
import { keysOf } from '../../../server/tools/explain/properties.ts';
import { Environment } from '../../../server/tools/explain/spring/environment.ts';
import { launchSources } from '../../../server/tools/explain/spring/launch.ts';
import type { Source } from '../../../server/tools/explain/spring/source.ts';
import { anyText, check, textOf } from '../../reliability/properties.ts';
import { seed } from '../../reliability/support.ts';
import { writeFiles } from '../../support/files.ts';
import { folderOf } from '../../support/server.ts';
import { alibabaBom, configStarter, dependency, pom } from './support.ts';

/** Fewer cases, since each writes files. */
const checkOnDisk = (property: fc.IAsyncProperty<any>) => fc.assert(property, { seed, numRuns: 100 });
const version = fc.array(fc.nat(2030), { minLength: 2, maxLength: 4 }).map((parts) => parts.join('.'));
const word = fc.stringMatching(/^k[a-z\d]{0,6}$/);
const starter = 'spring-cloud-starter-alibaba-nacos-config';
const sourceOf = (keys: string[], index = 0, kind: Source['kind'] = 'file'): Source => ({
  name: `source ${index}`,
  kind,
  properties: new Map(keys.map((key) => [key, { kind: 'string', value: `${index} ${key}` }])),
});

describe('a POM', () => {
  test('gives the version through any chain of properties, wherever in the parents they stand', async () => {
    const root = await folderOf({});
    const noise = fc.constantFrom('', '\r\n\t', '<!-- <version>9.9</version> -->', '<?x y?>');
    await checkOnDisk(
      fc.asyncProperty(version, fc.array(fc.boolean(), { maxLength: 5 }), noise, async (wanted, inParent, between) => {
        const valueAt = (link: number) => (link < inParent.length ? `\${p${link}}` : wanted);
        const properties = (ofParent: boolean) =>
          inParent.map((isIn, link) => {
            // The parent's value of a property that the child sets must lose.
            const value = isIn === ofParent ? valueAt(link + 1) : ofParent && '0.0';
            return value ? `<p${link}>${between}${value}${between}</p${link}>` : '';
          });
        await writeFiles(root, {
          'pom.xml': pom('root', '<properties>', ...properties(true), '</properties>', alibabaBom(valueAt(0))),
          'app/pom.xml': pom(
            'app',
            `<parent>${between}<artifactId>root</artifactId></parent>`,
            ...['<properties>', ...properties(false), '</properties>'],
            `<dependencies>${between}${configStarter}</dependencies>`,
          ),
        });
        expect(await readMaven(join(root, 'app'), [], new Workspace(root))).toMatchObject({
          alibabaVersion: wanted,
          configStarter: 'cloud',
          unread: [],
        });
      }),
    );
  });

  test('of any shape is read, or refused with its line', async () => {
    const root = await folderOf({});
    const resource = (inner: string) => `<build><resources><resource>${inner}</resource></resources></build>`;
    const body = textOf(
      '<parent><artifactId>a</artifactId><relativePath>.</relativePath></parent>',
      '<parent/>',
      '<modules><module>.</module><module/></modules>',
      '<properties><a>${a}${b}</a><b>${a}</b><none/></properties>',
      `<dependencies>${dependency('a', '<version>${a}</version>', 'com.acme')}<dependency/></dependencies>`,
      '<profiles><profile><activation><activeByDefault>true</activeByDefault></activation></profile></profiles>',
      '<build><filters><filter/></filters></build>',
      ...['', '${none}', '[', '{a,'].flatMap((glob) => [
        resource(`<includes><include>${glob}</include></includes>`),
        resource(`<excludes><exclude>${glob}</exclude></excludes>`),
      ]),
    );
    await checkOnDisk(
      fc.asyncProperty(body, fc.option(fc.nat(), { freq: 2 }), async (inner, cut) => {
        const text = pom('a', inner).trim();
        await writeFiles(root, { 'pom.xml': cut === null ? text : text.slice(0, cut % text.length) });
        const read = readMaven(root, [], new Workspace(root));
        if (cut === null) expect((await read)?.tool).toBe('maven');
        else await expect(read).rejects.toSatisfy((error) => error instanceof ConfdeskError && 'line' in error.facts);
      }),
    );
  });
});

describe('a Gradle build', () => {
  test('gives the same version however it is declared', async () => {
    const root = await folderOf({});
    const module = `com.alibaba.cloud:${starter}`;
    const styles = (name: string, wanted: string): Record<string, string>[] => {
      const catalog = toToml({
        versions: { [name]: wanted },
        libraries: { [`${name}-config`]: { module, version: { ref: name } } },
        bundles: { all: ['other', `${name}_config`] },
      });
      return [
        { script: `implementation '${module}:${wanted}'` },
        { script: `api(\n"${module}:$${name}"\n)`, properties: `${name} = ${wanted}` },
        { script: `extra["${name}"] = "${wanted}"\nimplementation("${module}:\${property("${name}")}")` },
        { script: `def ${name} = '${wanted}'\ncompile group: 'g', name: '${starter}', version: ${name}` },
        { script: `implementation libs.${name}.config`, catalog },
        { script: 'runtimeOnly(libs.bundles.all)', catalog },
      ];
    };
    await checkOnDisk(
      fc.asyncProperty(word, version, fc.nat(5), fc.constantFrom('\n', '\r\n'), async (name, wanted, style, ending) => {
        const { script, properties = '', catalog = '' } = styles(name, wanted)[style]!;
        await writeFiles(root, {
          'build.gradle': `// api '${module}:0.0'\ndependencies {\n${script}\n}`.replaceAll('\n', ending),
          'gradle.properties': properties,
          'gradle/libs.versions.toml': catalog,
        });
        expect(await readGradle(root, new Workspace(root))).toMatchObject({
          alibabaVersion: wanted,
          configStarter: 'cloud',
        });
      }),
    );
  });

  const anyScript = textOf(
    ...['"', "'", '\\', '{', '}', '(', ')', '\n', '//', '/*', '*/', '$', '${a}', "a = '${a}'", 'libs.bundles.a'],
    ...['api ', "project(':')", 'subprojects {', 'processResources { expand ', "filesMatching('[')", "a: '$a'"],
  );

  test('of any text is read, and its filter takes any text', async () => {
    const root = await folderOf({});
    await checkOnDisk(
      fc.asyncProperty(anyScript, anyScript, async (script, resource) => {
        await writeFiles(root, { 'build.gradle': script });
        const [{ filter } = {}] = (await readGradle(root, new Workspace(root)))!.resources;
        const filtered = filter?.(resource) ?? resource;
        if (!resource.includes('$')) expect(filtered).toBe(resource);
      }),
    );
  });

  test('has no text in two blocks, however they nest or stay open', () => {
    check(
      fc.property(textOf('a {', '{', '}', 'x'), (script) => {
        expect(blocksNamed(script, /a \{/g).join('').length).toBeLessThanOrEqual(script.length);
      }),
    );
  });

  test('loses no line after an unclosed string', () => {
    check(
      fc.property(textOf('"', "'", '\\', 'a', ' '), (line) => {
        expect(withoutComments(`${line}\nkept // gone`)).toBe(`${line}\nkept `);
      }),
    );
  });
});

test('build variables that refer to each other in any way stay short', () => {
  const name = fc.constantFrom('a', 'b', 'c', 'd', 'e');
  check(
    fc.property(fc.dictionary(name, textOf('${a}', '${b}', '${c}', '${d}', '${e}', 'text')), name, (values, asked) => {
      const value = variableReader(new Map(Object.entries(values)))(asked);
      if (values[asked]?.includes('$')) expect(value!.length).toBeLessThanOrEqual(10_000);
      else expect(value).toBe(values[asked]);
    }),
  );
});

test('an override of any kind keeps any value', () => {
  const kinds = { '--': 'command-line', '-D': 'system-properties', '': 'environment' } as const;
  check(
    fc.property(fc.constantFrom('--', '-D', ''), word, anyText, (prefix, key, value) => {
      const [entry] = new Environment(launchSources([], [`${prefix}${key}=${value}`]), '3.5').lookUp(key);
      expect([entry?.source.kind, entry?.property?.value]).toEqual([kinds[prefix], value]);
    }),
  );
});

test('an environment that has answered many questions gives the answers of a fresh one', () => {
  const key = textOf('a', 'B', '.', '-', '_', '[0]', '0', '值').map((text) => text.slice(0, 5));
  const kind = fc.constantFrom('file', 'nacos', 'environment');
  const sources = fc
    .array(fc.tuple(fc.array(key, { maxLength: 6 }), kind), { maxLength: 5 })
    .map((all) => all.map(([keys, each], index) => sourceOf(keys, index, each)));
  check(
    fc.property(sources, key, fc.constantFrom('2.3', '3.5'), (all, other, boot) => {
      const used = new Environment(all, boot);
      for (let question = 0; question < 200; question++) used.spellingsOf('other');
      for (const asked of [other, 'a', ...keysOf(all)]) {
        const answers = (from: Environment) => [from.lookUp(asked), from.spellingsOf(asked), from.listSupplier(asked)];
        expect(answers(used)).toEqual(answers(new Environment(all, boot)));
      }
    }),
  );
});

test('keys without a Latin letter are not spellings of each other', () => {
  const environment = new Environment([sourceOf(['订单.上限'], 0), sourceOf(['库存.下限'], 1)], '3.5');
  expect(environment.spellingsOf('库存.下限').map(({ key }) => key)).toEqual(['库存.下限']);
});

test('keys are listed in one order whatever order the sources have, with list items by number', () => {
  const keys = fc.uniqueArray(textOf('a', 'b', '.', '1', '[2]', '[10]', '[9]', '[x]'), { maxLength: 12 });
  check(
    fc.property(keys, (some) => {
      const sorted = keysOf([sourceOf([...some, 'a[10]', 'a[9]'])]);
      expect(keysOf([sourceOf(sorted.toReversed())])).toEqual(sorted);
      expect(sorted.indexOf('a[9]')).toBeLessThan(sorted.indexOf('a[10]'));
    }),
  );
});
