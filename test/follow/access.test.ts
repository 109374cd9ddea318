import { expect, test } from 'vitest';
import { cliPath, launch, whenReady } from '../cli/support.ts';
import { fromGuest, serveOn, testLan } from '../sharing/support.ts';
import { grpcConnection } from '../support/grpc.ts';
import { nacosHttp } from '../support/http.ts';
import { canMakeLan } from '../support/lan.ts';

const remote = '127.0.0.1:18848';
const configNamed = (dataId: string) => ({ tenant: 'dev', group: 'DEFAULT_GROUP', dataId });

test.skipIf(!canMakeLan)(
  'a guest neither reads the team’s values nor causes a fetch, unless its account was chosen',
  async () => {
    const lan = await testLan();
    const [program, ...enter] = lan.host.enter;
    await whenReady(launch(program!, [...enter, process.execPath, cliPath, 'serve', '--in-memory', '--port', '18848']));
    const team = nacosHttp({ port: await lan.host.relay('127.0.0.1', 18848) });
    for (const dataId of ['read', 'unread'])
      await team('POST', '/v1/cs/configs', { form: { ...configNamed(dataId), content: 'secret' } });
    const service = { namespaceId: 'dev', serviceName: 'pay' };
    await team('POST', '/v1/ns/instance', {
      form: { ...service, ip: '10.0.0.1', port: 1, metadata: '{"preserved.ip.delete.timeout":"600000"}' },
    });

    const { api, localHttp } = await serveOn(lan, ['--follow', remote]);
    const account = { username: 'guest', namespaces: ['dev'], writable: false };
    const guest = await fromGuest(lan);
    const login = await api.sharing.addAccount.mutate(account);
    await api.sharing.start.mutate({});
    let accessToken = await guest.tokenOf(login);
    const headers = { 'x-real-ip': '127.0.0.1' };
    const read = async (dataId: string) =>
      (await guest.http('GET', '/v1/cs/configs', { query: { ...configNamed(dataId), accessToken }, headers })).status;
    const hosts = async () =>
      (await guest.http('GET', '/v1/ns/instance/list', { query: { ...service, accessToken } })).json.hosts;

    expect((await localHttp('GET', '/v1/cs/configs', { query: configNamed('read') })).text).toBe('secret');
    expect([await read('read'), await read('unread'), await hosts()]).toEqual([404, 404, []]);
    const { call } = await grpcConnection(guest);
    expect((await call('ConfigQueryRequest', configNamed('read'), { accessToken })).body.errorCode).toBe(300);
    const configListenContexts = ['read', 'unread'].map((dataId) => ({ ...configNamed(dataId), md5: '' }));
    expect(
      (await call('ConfigBatchListenRequest', { configListenContexts }, { accessToken })).body.changedConfigs,
    ).toEqual([]);
    expect((await api.follow.configs.query({ search: '' })).total).toBe(1);
    expect((await api.follow.status.query())?.serviceCount).toBe(0);
    expect((await localHttp('GET', '/v1/ns/instance/list', { query: service })).json.hosts).toHaveLength(1);
    expect(await hosts()).toEqual([]);

    await api.follow.share.mutate({ remote, username: 'guest', shared: true });
    expect([await read('unread'), (await hosts()).length]).toEqual([200, 1]);
    await api.sharing.removeAccount.mutate({ username: 'guest' });
    accessToken = await guest.tokenOf(await api.sharing.addAccount.mutate(account));
    expect(await read('read')).toBe(404);
  },
);
