/** Starters other than the usual one, doubt, settings with no effect and starts that fail. */
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeNote } from '../../../server/model/messages/explain-notes.ts';
import { explain, type AppRequest } from '../../../server/tools/explain/explain.ts';
import { folderOf } from '../../support/server.ts';
import { alibabaBom, bootstrapStarter, configStarter, dependencies, dependency, mainClass, pom } from './support.ts';

const config = 'spring.cloud.nacos.config';
const named = 'spring.application.name: orders';
const importMode = (version = '2021.0.6.0') => alibabaBom(version) + dependencies(configStarter);
const bootstrapMode = alibabaBom('2021.0.6.0') + dependencies(configStarter, bootstrapStarter);

/** `nacos` is by `namespace/dataId`. A file that ends in `.java` is a source, and any other a resource. */
async function run(
  build: string,
  files: Record<string, string>,
  nacos: Record<string, string> = {},
  more: Partial<AppRequest> & { platform?: 'win32' } = {},
) {
  const placed = Object.entries(files).map(([name, text]) => [
    `src/main/${name.endsWith('.java') ? 'java' : 'resources'}/${name}`,
    text,
  ]);
  const home = await folderOf({ 'pom.xml': pom('orders', build), ...Object.fromEntries(placed) });
  const asked: string[] = [];
  async function read(_: unknown, { namespace, dataId }: any) {
    asked.push(dataId);
    const content = nacos[`${namespace}/${dataId}`];
    return content === undefined ? undefined : { content };
  }
  const server = { nameFor: () => '127.0.0.1:8848', read };
  const { properties, notes, sources } = await explain(
    { project: home, ...more },
    { server, home, platform: more.platform ?? 'linux' },
  );
  const values = Object.fromEntries(properties.map(({ key, value }) => [key, value]));
  return { values, asked, sources, said: notes.map(describeNote).join('\n'), codes: notes.map(({ code }) => code) };
}

describe('doubt', () => {
  const vendor = (artifact: string, more = '') => dependency(artifact, more, 'org.vendor');
  const bom = `<dependencyManagement>${dependencies(vendor('vendor-bom', '<scope>import</scope>'))}</dependencyManagement>`;

  test('an unread BOM and starter are named, and no config name is made up', async () => {
    const build = bom + dependencies(vendor('vendor-starter'), bootstrapStarter, configStarter);
    const { said, asked } = await run(build, { 'bootstrap.yml': 'a: 1' }, {}, { profiles: ['dev'] });
    expect(said).toMatch(/is unknown.*org\.vendor:vendor-bom, org\.vendor:vendor-starter/);
    expect(asked).toEqual([]);
  });

  test('what an unread library may supply does not stop the start', async () => {
    const build = alibabaBom('2021.0.6.0') + dependencies(configStarter, vendor('vendor-starter'));
    const { codes } = await run(build, { 'application.yml': 'spring.config.import: classpath:vendor.yml' });
    expect(codes).toEqual(['file-unseen', 'configs-unknown', 'library-unseen']);
  });

  test('a build that was read whole and has no starter loads nothing', async () => {
    const build = dependencies(dependency('spring-boot-starter', '', 'org.springframework.boot'));
    const { asked, said } = await run(build, { 'application.yml': `${named}\n${config}.namespace: dev` });
    expect(asked).toEqual([]);
    expect(said).toContain('Add spring-cloud-starter-alibaba-nacos-config');
  });
});

describe('other starters and sources', () => {
  const nacos = { 'public/a.yaml': 'a: public', 'dev/a.yaml': 'a: dev' };

  test('without Spring Cloud, the settings are under spring.nacos', async () => {
    const build = dependencies(dependency('spring-alibaba-nacos-config', '<version>2023.0.3.2</version>'));
    const settings = (prefix: string) => ({
      'application.yml': `spring.config.import: nacos:a.yaml\n${prefix}.namespace: dev`,
    });
    expect((await run(build, settings('spring.nacos.config'), nacos)).values.a).toBe('dev');
    expect(await run(build, settings(config), nacos)).toMatchObject({
      values: { a: 'public' },
      codes: expect.arrayContaining(['no-effect']),
    });
  });

  test.each([
    ['bootstrap.enable: true, remote-first: true', { a: 'dev', b: '2' }],
    ['bootstrap.enable: true', { a: 'local', b: '2' }],
    ['remote-first: true', { a: 'local' }],
  ])('the starter for Spring Boot with %s', async (more, expected) => {
    const build = dependencies(dependency('nacos-config-spring-boot-starter', '', 'com.alibaba.boot'));
    const settings = `nacos.config: {namespace: dev, data-ids: "a.yaml,b.yaml", type: yaml, ${more}}\na: local`;
    const { values } = await run(build, { 'application.yml': settings }, { ...nacos, 'dev/b.yaml': 'a: later\nb: 2' });
    expect({ a: values.a, b: values.b }).toEqual(expected);
  });

  test('@PropertySource files rank last, the later first, and a missing one stops the start', async () => {
    const files = {
      'application.yml': 'spring.config.import: nacos:a.yaml',
      'x.properties': 'a=x\nb=x\nc=x',
      'y.properties': 'b=y',
    };
    const annotated = (attributes: string) =>
      run(importMode(), { ...files, 'App.java': mainClass(`@PropertySource(${attributes})`) }, nacos);
    expect((await annotated('{"classpath:x.properties", "y.properties"}')).values).toMatchObject({
      a: 'public',
      b: 'y',
      c: 'x',
    });
    expect((await annotated('"z.properties"')).codes).toContain('start-fails');
    expect((await annotated('value = "z.properties", ignoreResourceNotFound = true')).codes).toEqual([]);
    expect((await annotated('Files.NAME')).codes).toEqual(['annotation-unseen']);
  });

  test('a Chinese comment breaks YAML under GBK, which is a risk on Windows', async () => {
    const chinese = { 'public/a.yaml': '# 中文\na: 1' };
    const codesFor = async (location: string, more: object) =>
      (await run(importMode(), { 'application.yml': `spring.config.import: ${location}` }, chinese, more)).codes;
    const gbk = { overrides: ['-Dfile.encoding=GBK'] };
    expect(await codesFor('optional:nacos:a.yaml', gbk)).toEqual(['invalid-config']);
    expect(await codesFor('nacos:a.yaml', gbk)).toContain('start-fails');
    expect(await codesFor('nacos:a.yaml', { platform: 'win32' })).toEqual(['charset-risk']);
    expect(
      await codesFor('nacos:a.yaml', { platform: 'win32', overrides: ['JAVA_TOOL_OPTIONS=-Dfile.encoding=UTF-8'] }),
    ).toEqual([]);
  });

  test('releases with their own YAML parser have the same trouble with GBK', async () => {
    const files = { 'bootstrap.yml': `${named}\n${config}.file-extension: yml` };
    const gbk = { overrides: ['-Dfile.encoding=GBK'] };
    const { values, codes } = await run(
      importMode('2.2.1.RELEASE'),
      files,
      { 'public/orders.yml': '# 中文\na: 1' },
      gbk,
    );
    expect([values.a, codes]).toEqual([undefined, expect.arrayContaining(['invalid-config'])]);
  });

  test('nested YAML under a name that is read as properties is pointed out', async () => {
    const files = { 'application.yml': 'spring.config.import: nacos:nested,nacos:flat' };
    const { said } = await run(importMode(), files, { 'public/nested': 'a:\n  b: 1', 'public/flat': 'c:\nd: 1' });
    expect(said).toMatch(/^nested looks like nested YAML[^\n]*$/);
  });

  test('a number that YAML respells is pointed out', async () => {
    const files = { 'application.yml': 'spring.config.import: nacos:a.yaml' };
    const { values, said } = await run(importMode(), files, { 'public/a.yaml': 'pin: 000415\nport: 80\ntext: "010"' });
    expect(values.pin).toBe('269');
    expect(said).toMatch(/^YAML takes the value of pin in a\.yaml for a number[^\n]*$/);
  });

  test.each([
    'project(mapOf("path" to ":order-api"))',
    'project(path = ":order-api")',
    'projects.orderApi',
    'project(":moved")',
  ])('Gradle follows %s', async (written) => {
    const home = await folderOf({
      'settings.gradle.kts': 'include("order-api", "app", "moved")\nproject(":moved").projectDir = file("order-api")',
      'order-api/build.gradle.kts': 'api("com.alibaba.cloud:spring-cloud-starter-alibaba-nacos-config:2.2.9.RELEASE")',
      'app/build.gradle.kts': `dependencies { implementation(${written}) }`,
      'app/src/main/resources/application.yml': named,
    });
    const server = { nameFor: () => '', read: async () => ({ content: 'a=1' }) };
    const { app, properties } = await explain({ project: join(home, 'app') }, { server, home }, 'a');
    expect([app.version, properties[0]?.value]).toEqual(['2.2.9.RELEASE', '1']);
  });
});

describe('a setting with no effect gets its fix', () => {
  const imported = 'spring.config.import: nacos:orders.properties';
  test.each<[string, string, Record<string, string>, string?]>([
    [
      'Add nacos:shop.yaml to',
      importMode('2023.0.3.3'),
      { 'application.yml': `${config}: {prefix: shop, file-extension: yaml, import-check.enabled: false}` },
    ],
    ['Add nacos:db.yaml to', importMode(), { 'application.yml': `${imported}\n${config}.shared-configs: [db.yaml]` }],
    ['only in bootstrap mode', importMode(), { 'application.yml': imported }, 'spring.cloud.config.override-none=true'],
    [
      'Move it to an application',
      importMode(),
      { 'application.yml': imported },
      'spring.config.import=nacos:more.yaml',
    ],
    ['Move it to bootstrap.yml', bootstrapMode, { 'bootstrap.yml': named, 'application.yml': `${config}.group: SHOP` }],
    ['stored in Nacos', bootstrapMode, { 'bootstrap.yml': `${named}\nspring.cloud.config.overrideNone: true` }],
    [`Write ${config}.namespace`, bootstrapMode, { 'bootstrap.yml': `${named}\nspring.cloud.nacos.namespace: dev` }],
    [`Write ${config}.file-extension`, bootstrapMode, { 'bootstrap.yml': `${named}\n${config}.file-extention: yaml` }],
    [
      'shared-configs[0].data-id',
      bootstrapMode,
      { 'bootstrap.yml': `${named}\n${config}.shared-configs[0]: a\n${config}.shared-configs[0].refresh: true` },
    ],
    [
      'share one namespace',
      bootstrapMode,
      { 'bootstrap.yml': `${named}\n${config}.shared-configs: [{data-id: a, namespace: dev}]` },
    ],
  ])('%s', async (fix, build, files, content = 'a=1') => {
    const { said } = await run(build, files, { 'public/orders.properties': content });
    expect(said.split('\n').filter((line) => line.includes('has no effect'))).toContainEqual(
      expect.stringContaining(fix),
    );
  });

  test('but not one that is repeated, or that serves as a variable', async () => {
    const files = {
      'bootstrap.yml': `${named}\n${config}.group: \${spring.cloud.nacos.group}\nspring.cloud.nacos.group: G\n${config}.file-extension: properties`,
      'application.yml': `${config}.file-extension: properties`,
    };
    expect((await run(bootstrapMode, files, { 'public/orders.properties': 'a=1' })).codes).toEqual([]);
  });
});

test.each([
  [`${config}.timeout: 5s`, 'cannot bind "5s"'],
  [`${config}.shared-configs[1].data-id: a.yaml`, 'shared-configs[0] is not set'],
])('%s stops the start', async (line, reason) => {
  const { codes, said } = await run(bootstrapMode, { 'bootstrap.yml': `${named}\n${line}` });
  expect([codes[0], said]).toEqual(['start-fails', expect.stringContaining(reason)]);
});
