import { keyOf } from '../../../server/model/config-key.ts';
import { configsUrl, manyConfigs, seed } from '../load/namespaces.ts';
import { atTwoSizes, expectEqual } from '../two-sizes.ts';

export default atTwoSizes({
  order: 136,
  sizes: [5000, 50_000],
  steps: {
    ls: 'ls, CLI, {size} configs',
    page: 'The last page of a list, HTTP, {size} configs',
    search: 'Search content, HTTP, {size} configs',
    clone: 'Clone, HTTP, {size/5} of {size} configs',
    compare: 'Compare two namespaces, console API, {size} configs',
    backUp: 'Take a backup, console API, {size} configs',
    move: 'Move to another namespace, console API, {size/5} of {size} configs',
    remove: 'Delete, console API, {size/5} of {size} configs',
    undo: 'Undo that, console API, {size/5} of {size} configs',
    deleted: 'List deleted configs, console API, {size/5} of {size} configs',
    preview: 'Preview a restore, console API, {size} configs',
    restore: 'Restore a backup, CLI, {size} configs of which {size/5} were moved',
  },
  async run({ size, port, api, cli, time }) {
    const configs = manyConfigs('all', size);
    const part = size / 5;
    for (let first = 0; first < size; first += part) await seed(port, configs.slice(first, first + part));
    const ask = async (query: string, init?: RequestInit): Promise<any> =>
      (await fetch(configsUrl(port, query), init)).json();
    const list = 'search=blur&tenant=all&dataId=&group=';

    expectEqual('Listed', JSON.parse(await time('ls', () => cli('ls', '-n', 'all', '--json'))).length, size);
    expectEqual('Rows', (await time('page', () => ask(`${list}&pageNo=${size / 100}`))).pageItems.length, 100);
    const needle = configs.at(-1)!.content.slice(-21);
    expectEqual('Found', (await time('search', () => ask(`${list}&config_detail=${needle}`))).totalCount, 1);

    const { pageItems } = await ask(`${list}&pageSize=${part}`);
    const body = JSON.stringify(pageItems.map(({ id }: any) => ({ cfgId: id })));
    const cloned = await time('clone', () => ask('clone=true&tenant=clones', { method: 'POST', body }));
    expectEqual('Cloned', cloned.data.succCount, part);
    const compared = await time('compare', () => api.namespaces.compare.query({ left: 'all', right: 'clones' }));
    expectEqual('The same', compared.same, part);

    await time('backUp', () => api.backups.take.mutate());
    const { name } = (await api.backups.list.query()).backups[0]!;
    const [moved, removed] = [configs.slice(0, part).map(keyOf), configs.slice(-part).map(keyOf)];
    const move = { keys: moved, to: { namespace: 'moved' }, move: true };
    expectEqual('Moved', (await time('move', () => api.configs.copy.mutate(move))).count, part);
    const { undo, count } = await time('remove', () => api.configs.removeAll.mutate({ keys: removed }));
    expectEqual('Deleted', count, part);
    await time('undo', () => api.configs.undo.mutate({ undo }));
    const deleted = await time('deleted', () => api.configs.rows.query({ namespace: 'all', view: 'deleted' }));
    expectEqual('Deleted', deleted.configCount, part);

    expectEqual(
      'To bring back',
      (await time('preview', () => api.backups.preview.query({ name }))).counts.created,
      part,
    );
    expectEqual('Brought back', JSON.parse(await time('restore', () => cli('restore', name, '--json'))).created, part);
  },
});
