import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { group } from '../load/configs.ts';
import { HttpClient } from '../load/http-client.ts';
import { largeText } from '../load/namespaces.ts';
import { atTwoSizes, expectEqual } from '../two-sizes.ts';

export default atTwoSizes({
  order: 137,
  sizes: [1000, 10_000],
  steps: {
    historyPage: 'A page of history, HTTP, {size} versions',
    history: 'history, CLI, {size} versions',
    rollback: 'rollback, CLI, {size} versions',
    put: 'put, CLI, {size/2000} MB',
    get: 'get, CLI, {size/2000} MB',
  },
  async run({ size, port, folder, cli, time, defer }) {
    const publishers = Array.from({ length: 20 }, () => new HttpClient(port));
    defer(() => publishers.forEach((publisher) => publisher.close()));
    for (let count = 0; count < size; count += publishers.length)
      await Promise.all(publishers.map((publisher) => publisher.publish('busy')));
    const before = await cli('get', 'busy', '-g', group);
    await publishers[0]!.publish('busy');

    const url = `http://127.0.0.1:${port}/nacos/v1/cs/history?search=accurate&dataId=busy&group=${group}`;
    const page: any = await time('historyPage', async () => (await fetch(url)).json());
    expectEqual('Versions', page.totalCount, size + 1);
    const entries = await time('history', () => cli('history', 'busy', '-g', group, '--json'));
    expectEqual('Entries', JSON.parse(entries).length, 50);
    await time('rollback', () => cli('rollback', 'busy', '-g', group));
    expectEqual('Rolled back', await cli('get', 'busy', '-g', group), before);

    const [file, content] = [join(folder, 'routes.yaml'), largeText(size / 2000)];
    await writeFile(file, content);
    await time('put', () => cli('put', 'routes.yaml', file));
    expectEqual('Read back', await time('get', () => cli('get', 'routes.yaml')), content);
  },
});
