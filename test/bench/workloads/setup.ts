import { writeFiles } from '../../support/files.ts';
import { app, dump } from '../../tools/setup/repositories.ts';
import { atTwoSizes, expectEqual } from '../two-sizes.ts';

const yaml = (name: string) => Array.from({ length: 100 }, (_, n) => `${name}${n}: 值${n}\n`).join('');

export default atTwoSizes({
  order: 205,
  sizes: [10, 100],
  steps: {
    first: '`confdesk setup` of a repository with {size} apps, each with 200 keys',
    second: '`confdesk setup` of those {size} apps again',
  },
  async run({ size, folder, cli, time }) {
    const names = Array.from({ length: size }, (_, n) => `app${n}`);
    for (const name of names) await writeFiles(folder, app(name, ['common.yaml', `${name}.yaml`]));
    const contents = ['common', ...names].map((name) => [`${name}.yaml`, yaml(name)]);
    await writeFiles(folder, { 'sql/nacos.sql': dump(Object.fromEntries(contents)) });

    for (const step of ['first', 'second'] as const) {
      const { applied, apps } = JSON.parse(await time(step, () => cli('setup', folder, '--yes', '--json')));
      expectEqual('Applied', applied, step === 'first');
      expectEqual('Sound apps', apps.filter(({ verdict }: { verdict: string }) => verdict === 'ok').length, size);
    }
  },
});
