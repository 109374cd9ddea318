import { manyConfigs, seed } from '../load/namespaces.ts';
import { atTwoSizes, expectEqual } from '../two-sizes.ts';

export default atTwoSizes({
  order: 170,
  sizes: [500, 5000],
  steps: {
    pull: 'Pull, CLI, {size} configs',
    same: 'Diff, CLI, {size} equal configs',
    diff: 'Diff with its patches, CLI, {size} changed configs',
    push: 'Push, CLI, {size} changed configs',
  },
  async run({ size, target, port, cli, time, defer }) {
    const remote = await target.start();
    defer(() => remote.stop());
    await seed(remote.port, manyConfigs('team', size));
    await cli('remote', 'add', 'team', `127.0.0.1:${remote.port}`, '--writable');
    const sync = async (...args: string[]) => JSON.parse(await cli(...args, 'team', '-n', 'team', '--json'));

    expectEqual('Pulled', (await time('pull', () => sync('pull'))).done, size);
    expectEqual('Differences', (await time('same', () => sync('diff'))).differences.length, 0);
    await seed(port, manyConfigs('team', size));
    const { differences } = await time('diff', () => sync('diff'));
    expectEqual('Patches', differences.filter(({ patch }: any) => patch.includes('\n+v=')).length, size);
    expectEqual('Pushed', (await time('push', () => sync('push', '--yes'))).done, size);
    expectEqual('Differences', (await sync('diff')).differences.length, 0);
  },
});
