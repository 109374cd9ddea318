import { md5 } from '../../compat/support/open-api.ts';
import { group } from '../load/configs.ts';
import { GrpcClient } from '../load/grpc-client.ts';
import { HttpClient } from '../load/http-client.ts';
import { openClients, shareOut } from '../load/share-out.ts';
import { atTwoSizes, expectEqual } from '../two-sizes.ts';

const words = ['order', 'payment', 'user', 'stock', 'gateway', 'search', 'coupon'];
const nameOf = (index: number) => `${words[index % words.length]}-service-${(index * 7919).toString(36)}.properties`;
const misspell = (index: number) =>
  index % 2 ? nameOf(index).replace('.properties', '.yaml') : nameOf(index).replace('service', 'servise');

export default atTwoSizes({
  order: 132,
  sizes: [2000, 20_000],
  steps: {
    first: 'confdesk doctor: parse {size} configs, and find what {size/50} failed lookups meant',
    again: 'Doctor, console API: {size} configs and {size/50} failed lookups, again',
    created: 'Doctor, console API: {size} configs and {size/50} failed lookups, after a config was created',
    listens: 'Doctor, console API: also {size/40} clients that listen to 400 configs each',
    clients: 'Clients page, console API: {size/40} clients that listen to 400 configs each',
    resume: 'Switches, console API: resume pushes, until {size/40} such clients are told',
  },
  async run(bench) {
    const { api, size, port, time } = bench;
    const publishers = openClients(bench, 32, () => new HttpClient(port));
    const configListenContexts: object[] = [];
    await shareOut(publishers, size, async (client, index) => {
      const { text } = await client.publish(nameOf(index));
      if (index < 400) configListenContexts.push({ dataId: nameOf(index), group, md5: md5(text) });
    });
    await shareOut([port], size / 50, async (_, index) => {
      await (
        await fetch(`http://127.0.0.1:${port}/nacos/v1/cs/configs?dataId=${misspell(index)}&group=${group}`)
      ).text();
    });
    const examine = async () => {
      const { findings, omitted } = await api.doctor.examine.query({ wait: true });
      const hinted = findings.filter(({ kind }) => kind.startsWith('near-')).length;
      expectEqual('Near matches', hinted, Math.min(100, size / 50));
      if (hinted + omitted < size / 50) throw new Error('Some failed lookups were not reported.');
    };
    await time('first', () => bench.cli('doctor'));
    await time('again', examine);
    await publishers[0]!.publish('another');
    await time('created', examine);

    const listeners = openClients(bench, size / 40, () => new GrpcClient(port));
    for (const listener of listeners) {
      await (await listener.register()).call('ConfigBatchListenRequest', { listen: true, configListenContexts });
    }
    await api.switches.set.mutate({ stopPush: true });
    await publishers[0]!.publish(nameOf(399));
    await time('listens', examine);
    await api.clients.get.query({ id: 'The first call loads the router.' });
    expectEqual('Behind', (await time('clients', () => api.clients.list.query())).counts.behind, size / 40);
    const told = listeners.map((listener) => listener.nextPush());
    await time('resume', () => Promise.all([api.switches.set.mutate({ stopPush: false }), ...told]));
  },
});
