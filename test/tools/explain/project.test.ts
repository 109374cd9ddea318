import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { explain, type AppRequest } from '../../../server/tools/explain/explain.ts';
import { folderOf } from '../../support/server.ts';
import { alibabaBom, bootstrapStarter, configStarter, dependencies, dependency, pom } from './support.ts';

const resources = 'src/main/resources';
const server = { nameFor: () => '127.0.0.1:8848', read: async () => undefined };
const parent = (artifact: string, version = '1.0', group = 'com.acme') =>
  `<parent><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version></parent>`;
const bootParent = parent('spring-boot-starter-parent', '2.7.18', 'org.springframework.boot');
const profile = (id: string, more = '') =>
  `<profile><id>${id}</id><properties><env>${id}</env></properties>${more}</profile>`;

/** The folder is also the home, for `.m2/`. */
async function read(files: Record<string, string | Buffer>, module = '.', more: Partial<AppRequest> = {}) {
  const home = await folderOf(files);
  const { app, properties, notes } = await explain({ project: join(home, module), ...more }, { server, home });
  return {
    app,
    values: Object.fromEntries(properties.map(({ key, value }) => [key, value])),
    codes: notes.map(({ code }) => code),
  };
}

describe('Maven', () => {
  const multiModule = {
    'pom.xml': pom(
      'shop',
      bootParent,
      '<modules><module>common</module><module>apps/orders</module></modules>',
      '<properties><sca.line>2021.0</sca.line><sca>${sca.line}.5.0</sca></properties>',
      alibabaBom('${sca}'),
      `<profiles>${profile('dev', '<activation><activeByDefault>true</activeByDefault></activation>')}${profile('prod')}</profiles>`,
    ),
    'common/pom.xml': pom('common', parent('shop'), dependencies(configStarter, bootstrapStarter)),
    [`common/${resources}/shared.yml`]: 'shared: 1',
    'apps/orders/pom.xml': pom(
      'orders',
      parent('shop').replace('</parent>', '<relativePath>..\\..</relativePath>$&'),
      dependencies(dependency('common', '', 'com.acme')),
    ),
    [`apps/orders/${resources}/application.yml`]:
      'name: @project.artifactId@\nenv: @env@\nown: ${env}\nspring.config.import: classpath:shared.yml',
    [`apps/orders/${resources}/bootstrap.yml`]: 'unfiltered: "@env@"',
  };

  test('versions, starters, filtered values and resources come through parents and sibling modules', async () => {
    const { app, values, codes } = await read(multiModule);
    expect(app).toMatchObject({ version: '2021.0.5.0', boot: '2.7.18', client: '2.2.0', mode: 'bootstrap' });
    expect(values).toMatchObject({ name: 'orders', env: 'dev', own: 'dev', shared: '1', unfiltered: '@env@' });
    expect(codes).not.toContain('no-starter');
  });

  test('a chosen profile replaces the default one, and an unknown one is refused', async () => {
    expect((await read(multiModule, '.', { buildProfiles: ['prod'] })).values.env).toBe('prod');
    await expect(read(multiModule, '.', { buildProfiles: ['qa'] })).rejects.toThrow('It has: dev, prod.');
  });

  test('a project with several apps names them', async () => {
    await expect(read({ ...multiModule, [`users/${resources}/application.yml`]: '' })).rejects.toThrow(
      /apps.orders, users/,
    );
  });

  test('listed resources decide what is copied and filtered', async () => {
    const resource = (more: string) => `<resource><directory>${resources}</directory>${more}</resource>`;
    const list =
      resource('<excludes><exclude>application*</exclude></excludes>') +
      resource('<filtering>true</filtering><includes><include>**/bootstrap*.yml</include></includes>');
    const { values } = await read({
      'pom.xml': pom('orders', alibabaBom('2.2.9.RELEASE'), `<build><resources>${list}</resources></build>`),
      [`${resources}/bootstrap.yml`]: 'a: @project.version@ ${project.version}',
      [`${resources}/application.yml`]: 'b: left out',
    });
    expect(values).toEqual({ a: '1.0 1.0' });
  });

  const company = { 'app/pom.xml': pom('orders', parent('base')), [`app/${resources}/bootstrap.yml`]: 'a: 1' };

  test('a parent is found in the local repository', async () => {
    const base = pom('base', alibabaBom('2022.0.0.0'), dependencies(configStarter, bootstrapStarter));
    const { app } = await read({ ...company, '.m2/repository/com/acme/base/1.0/base-1.0.pom': base }, 'app');
    expect(app).toMatchObject({ version: '2022.0.0.0', mode: 'bootstrap' });
  });

  test('without its parent, what is assumed is said', async () => {
    expect((await read(company, 'app')).codes).toEqual(
      expect.arrayContaining(['parent-unseen', 'version-assumed', 'bootstrap-assumed']),
    );
  });

  test('a bootstrap starter for tests only, or in a comment, does not count', async () => {
    const forTests = bootstrapStarter.replace('</dependency>', '<scope>test</scope>$&');
    const { codes } = await read({
      'pom.xml': pom(
        'orders',
        alibabaBom('2021.0.6.0'),
        dependencies(configStarter, forTests, `<!-- ${bootstrapStarter} -->`),
      ),
      [`${resources}/bootstrap.yml`]: 'a: 1',
    });
    expect(codes).toEqual(['start-fails', 'bootstrap-ignored']);
  });

  test('POMs that are their own parent, module and property end', async () => {
    const own = parent('orders').replace('</parent>', '<relativePath>.</relativePath>$&');
    const loops = '<modules><module>.</module></modules><properties><a>${a}${a}</a></properties>';
    const { codes } = await read({
      'pom.xml': pom('orders', own, loops, alibabaBom('${a}'), dependencies(dependency('orders'))),
    });
    expect(codes).toContain('version-assumed');
  });

  test('a broken POM is refused with its line', async () => {
    await expect(read({ 'pom.xml': '<project>\n<a></project>' })).rejects.toThrow(/pom\.xml, line 2: /);
  });

  test.each([
    ['a BOM and CRLF', (text: string) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ])('files saved with %s read the same', async (_, save) => {
    const saved = Object.fromEntries(Object.entries(multiModule).map(([name, text]) => [name, save(text)]));
    expect((await read(saved)).values).toMatchObject({ name: 'orders', env: 'dev', shared: '1' });
  });
});

describe('Gradle', () => {
  const starter = 'com.alibaba.cloud:spring-cloud-starter-alibaba-nacos-config';
  const bom = 'com.alibaba.cloud:spring-cloud-alibaba-dependencies';
  const bootstrap = 'org.springframework.cloud:spring-cloud-starter-bootstrap';
  const app = { [`orders/${resources}/bootstrap.yml`]: 'spring.application.name: orders' };

  test.each<[string, Record<string, string>]>([
    [
      'Groovy with ext',
      {
        'orders/build.gradle': `plugins { id 'org.springframework.boot' version '2.7.18' }
          repositories { maven { url 'https://example.invalid/*' } }
          ext { set('scaVersion', "2021.0.5.0") }
          dependencies {
            implementation '${starter}' // and '${bom}:2.2.1.RELEASE'
            implementation group: 'org.springframework.cloud', name: 'spring-cloud-starter-bootstrap'
          }
          dependencyManagement { imports { mavenBom "${bom}:\${scaVersion}" } }`,
      },
    ],
    [
      'Kotlin with extra',
      {
        'orders/build.gradle.kts': `plugins { id("org.springframework.boot") version "2.7.18" }
          extra["scaVersion"] = "2021.0.5.0"
          dependencies {
            implementation(
              "${starter}"
            )
            runtimeOnly("${bootstrap}")
            implementation(platform("${bom}:\${property("scaVersion")}"))
          }`,
      },
    ],
    [
      'several modules and gradle.properties',
      {
        'settings.gradle': "include 'orders', 'common'",
        'gradle.properties': 'scaVersion = 2021.0.5.0\r\nbootVersion=2.7.18',
        'build.gradle': `plugins { id 'org.springframework.boot' version "$bootVersion" apply false }
          subprojects { dependencies { implementation "${starter}:$rootProject.scaVersion" } }`,
        'common/build.gradle': `dependencies { api '${bootstrap}' }`,
        'orders/build.gradle': "dependencies { implementation project(':common') }",
      },
    ],
    [
      'a version catalog',
      {
        'settings.gradle.kts': 'include("orders")',
        'gradle/libs.versions.toml': `[versions]\nsca = "2021.0.5.0"\n[libraries]
          nacos-config = { module = "${starter}", version.ref = "sca" }
          cloud_bootstrap = "${bootstrap}:3.1.5"
          [bundles]\ncloud = ["cloud_bootstrap"]
          [plugins]\nboot = { id = "org.springframework.boot", version = "2.7.18" }`,
        'orders/build.gradle.kts': `plugins { alias(libs.plugins.boot) }
          dependencies {\n implementation(libs.nacos.config)\n implementation(libs.bundles.cloud)\n }`,
      },
    ],
  ])('%s', async (_, files) => {
    const result = await read({ ...app, ...files });
    expect(result.app).toMatchObject({ version: '2021.0.5.0', boot: '2.7.18', mode: 'bootstrap' });
    expect(result.codes).toEqual(['all-missing', 'gradle-not-run']);
  });

  test.each([
    ["filesMatching('**/bootstrap.yml') { expand(project.properties) }", 'a: ${version}\nb: \\${a}'],
    ['filter ReplaceTokens, tokens: [release: project.version]', 'a: @release@\nb: ${a}'],
  ])('processResources { %s }', async (task, text) => {
    const script = `version = '3.1'\nimplementation '${starter}:2.2.9.RELEASE'\nprocessResources {\n${task}\n}`;
    expect((await read({ 'build.gradle': script, [`${resources}/bootstrap.yml`]: text })).values).toEqual({
      a: '3.1',
      b: '3.1',
    });
  });
});

test('a folder without a project, or no folder, is refused', async () => {
  await expect(read({ 'notes.txt': '' })).rejects.toThrow('has no pom.xml');
  await expect(read({}, 'absent')).rejects.toThrow('is not a folder');
});
