import { join } from 'node:path';
import { writeFiles } from '../../support/files.ts';
import { alibabaBom, configStarter, dependencies, dependency, mainClass, pom } from '../../tools/explain/projects.ts';
import { openConsole } from '../load/browser.ts';
import { atTwoSizes, expectEqual, type Bench } from '../two-sizes.ts';

const steps = {
  usual: '`confdesk explain` of a smaller app, {size/10} keys in 5 configs',
  command: '`confdesk explain` of {size} keys in 5 configs',
  all: '`confdesk explain --all` of {size/50} modules, each with 2 profiles and 20 classes',
  api: 'Console API: explain {size} keys in 5 configs',
  refresh: 'Console API: the refresh preview for {size} keys in 5 configs',
  page: 'Explain page in Chromium with {size} keys: open',
  search: 'Explain page in Chromium with {size} keys: search',
  many: 'Console API: explain {size} keys in {size/100} configs',
};
type ExplainBench = Bench<keyof typeof steps>;

const keyNamed = (dataId: string) => ({ namespace: 'public', group: 'DEFAULT_GROUP', dataId });

/** Each config has keys of its own, keys that all share, lists and placeholders. */
const yaml = (config: number, keys: number) =>
  Array.from({ length: Math.ceil(keys / 4) }, (_, n) => {
    return `group${n}:\n  own-${config}: 值${n}\n  sharedKey: \${group${n}.own-${config}}\n  list${config}: [a, b]\n`;
  }).join('');

/** Publishes the configs, and gives the folder of an app that imports them. */
async function appWith({ api, folder }: ExplainBench, name: string, configs: number, keys: number) {
  const dataIds = Array.from({ length: configs }, (_, config) => `${name}-${config}.yaml`);
  for (const [config, dataId] of dataIds.entries()) {
    await api.configs.publish.mutate({ ...keyNamed(dataId), content: yaml(config, keys / configs) });
  }
  return writeFiles(join(folder, name), {
    'pom.xml': pom('orders', alibabaBom('2025.0.0.0'), `<dependencies>${configStarter}</dependencies>`),
    'src/main/resources/application.yml': `spring.config.import: ${dataIds.map((dataId) => `nacos:${dataId}`)}`,
  });
}

/** Each app has a parent, a shared library, a config of its own and a shared one. */
async function repositoryWith({ api, folder }: ExplainBench, apps: number) {
  const names = Array.from({ length: apps }, (_, index) => `app${index}`);
  const parent = '<parent><groupId>com.acme</groupId><artifactId>shop</artifactId></parent>';
  const files: Record<string, string> = {
    'pom.xml': pom(
      'shop',
      alibabaBom('2025.0.0.0'),
      `<modules>${['common', ...names].map((name) => `<module>${name}</module>`).join('')}</modules>`,
    ),
    'common/pom.xml': pom('common', parent, dependencies(configStarter)),
  };
  for (const name of ['shared', ...names])
    await api.configs.publish.mutate({ ...keyNamed(`${name}.yaml`), content: `${yaml(0, 40)}name: ${name}` });
  for (const name of names) {
    files[`${name}/pom.xml`] = pom(name, parent, dependencies(dependency('common', '', 'com.acme')));
    files[`${name}/src/main/resources/application.yml`] =
      `spring.profiles.active: dev\nspring.config.import: nacos:shared.yaml,nacos:${name}.yaml`;
    for (const profile of ['dev', 'prod'])
      files[`${name}/src/main/resources/application-${profile}.yml`] = `stage: ${profile}`;
    for (let index = 0; index < 20; index++)
      files[`${name}/src/main/java/shop/Class${index}.java`] =
        index === 0 ? mainClass() : `class Class${index} {\n${'  int field;\n'.repeat(200)}}`;
  }
  return writeFiles(join(folder, 'repository'), files);
}

async function timePage(bench: ExplainBench, project: string) {
  const page = await openConsole(bench);
  if (!page) return;
  await bench.time('page', async () => {
    await page.goto(new URL(`/explain?folder=${encodeURIComponent(project)}`, page.url()).href);
    await page.locator('text=group0.sharedKey').waitFor();
  });
  await bench.time('search', async () => {
    await page.locator('.search input').fill('group97.sh');
    await page.locator('text=group97.sharedKey').waitFor();
  });
  await page.close();
}

export default atTwoSizes({
  order: 200,
  sizes: [2000, 20_000],
  steps,
  async run(bench) {
    const { size, port, folder, api, cli, time } = bench;
    const expectShared = (property: { value: string | null; shadowed: unknown[] } | undefined, configs: number) =>
      expectEqual('A shared key', `${property?.value} over ${property?.shadowed.length}`, `值1 over ${configs - 1}`);
    async function timeCommand(step: 'usual' | 'command', app: string) {
      const output = await time(step, () =>
        cli('explain', app, '--server', `127.0.0.1:${port}`, '--root', folder, '--json'),
      );
      expectShared(JSON.parse(output).properties['group1.sharedKey'], 5);
    }
    async function timeCall(step: 'api' | 'many', app: string, configs: number) {
      const { properties } = await time(step, () => api.explain.app.query({ project: app }));
      expectShared(
        properties.find(({ key }) => key === 'group1.sharedKey'),
        configs,
      );
    }

    const project = await appWith(bench, 'large', 5, size);
    await timeCommand('usual', await appWith(bench, 'small', 5, size / 10));
    await timeCommand('command', project);
    const root = await repositoryWith(bench, size / 50);
    const table = await time('all', () =>
      cli('explain', root, '--all', '--server', `127.0.0.1:${port}`, '--root', folder, '--json'),
    );
    expectEqual(
      'Sound starts',
      JSON.parse(table).apps.filter(({ verdict }: any) => verdict === 'ok').length,
      size / 25,
    );
    await timeCall('api', project, 5);
    const edit = { app: { project }, key: keyNamed('large-4.yaml'), content: `${yaml(4, size / 5)}added: 1` };
    const preview = await time('refresh', () => api.explain.refresh.query(edit));
    expectEqual('Keys refreshed', preview?.keys.map(({ key }) => key).join(), 'added');
    await timePage(bench, project);
    await timeCall('many', await appWith(bench, 'many', size / 100, size), size / 100);
  },
});
