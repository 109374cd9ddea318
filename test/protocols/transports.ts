import { grpcConnection } from '../support/grpc.ts';
import { nacosHttp } from '../support/http.ts';
import { eventually } from '../support/server.ts';

type Key = { dataId: string; group?: string; tenant?: string };
type Extras = {
  type?: string;
  desc?: string;
  tag?: string;
  betaIps?: string;
  casMd5?: string;
  encryptedDataKey?: string;
};
type Who = { ip?: string; tag?: string; app?: string };

const spell = ({ dataId, group = 'DEFAULT_GROUP', tenant = '' }: Key) => ({ dataId, group, tenant });

/** The same operations over HTTP and gRPC, so that one suite judges both. */
async function overHttp(server, who: Who = {}) {
  const call = nacosHttp(server);
  const identity = {
    ...(who.ip && { 'X-Forwarded-For': who.ip }),
    ...(who.tag && { 'Vipserver-Tag': who.tag }),
    ...(who.app && { 'Client-AppName': who.app }),
  };
  const poll = async (held: (Key & { md5: string })[], headers = {}) => {
    const records = held.map(
      (key) => [key.dataId, spell(key).group, key.md5, ...(key.tenant ? [key.tenant] : [])].join('\x02') + '\x01',
    );
    const reply = await call('POST', '/v1/cs/configs/listener', {
      form: { 'Listening-Configs': records.join('') },
      headers: { ...identity, 'Long-Pulling-Timeout': '30000', ...headers },
    });
    if (reply.status !== 200) throw new Error(reply.text);
    const changed = decodeURIComponent(reply.text.trim()).split('\x01').slice(0, -1);
    return changed
      .map((record) => record.split('\x02'))
      .map(([dataId, group, tenant = '']) => ({ dataId, group, tenant }));
  };
  return {
    async get(key: Key, tag?: string) {
      const { status, text, headers } = await call('GET', '/v1/cs/configs', {
        query: { ...spell(key), ...(tag && { tag }) },
        headers: identity,
      });
      if (status === 404) return undefined;
      if (status !== 200) throw new Error(`${status} ${text}`);
      const { 'content-md5': md5, 'config-type': type, 'encrypted-data-key': encryptedDataKey } = headers;
      return { content: text, md5, type, encryptedDataKey, beta: headers.isbeta === 'true' };
    },
    async publish(key: Key, content: string, { betaIps, casMd5, ...extras }: Extras = {}) {
      const headers = { ...identity, ...(betaIps && { betaIps }), ...(casMd5 && { casMd5 }) };
      const { status, text } = await call('POST', '/v1/cs/configs', {
        form: { ...spell(key), content, ...extras },
        headers,
      });
      if (text !== 'true') throw new Error(`${status} ${text}`);
    },
    async remove(key: Key, tag?: string) {
      const { status, text } = await call('DELETE', '/v1/cs/configs', {
        query: { ...spell(key), ...(tag && { tag }) },
      });
      if (text !== 'true') throw new Error(`${status} ${text}`);
    },
    changed: (held) => poll(held, { 'Long-Pulling-Timeout-No-Hangup': 'true' }),
    /** Resolves once registered, with the list that notices go to. */
    async listen(held) {
      const notices: Key[] = [];
      const before = server.core.hub.size;
      poll(held).then(
        (keys) => notices.push(...keys),
        () => undefined,
      );
      await eventually(() => {
        if (server.core.hub.size <= before && notices.length === 0) throw new Error('Not held yet.');
      });
      return () => notices;
    },
  };
}

async function overGrpc(server, who: Who = {}): ReturnType<typeof overHttp> {
  const connection = await grpcConnection(server, { clientIp: who.ip, labels: who.app ? { AppName: who.app } : {} });
  const call = async (type: string, request: object) => {
    const { body } = await connection.call(type, request, who.tag ? { 'Vipserver-Tag': who.tag } : {});
    if (!body.success && body.errorCode !== 300) throw new Error(`${body.errorCode} ${body.message}`);
    return body;
  };
  const changed = async (held) =>
    (
      await call('ConfigBatchListenRequest', {
        listen: true,
        configListenContexts: held.map((key) => ({ ...spell(key), md5: key.md5 })),
      })
    ).changedConfigs;
  return {
    async get(key, tag) {
      const { success, content, md5, contentType, encryptedDataKey, beta } = await call('ConfigQueryRequest', {
        ...spell(key),
        tag,
      });
      return success ? { content, md5, type: contentType, encryptedDataKey, beta } : undefined;
    },
    publish: (key, content, { casMd5, ...additionMap } = {}) =>
      call('ConfigPublishRequest', { ...spell(key), content, casMd5, additionMap }),
    remove: (key, tag) => call('ConfigRemoveRequest', { ...spell(key), tag }),
    changed,
    async listen(held) {
      const atOnce = await changed(held);
      return () => [...atOnce, ...connection.pushes.map(({ body }) => spell(body))];
    },
  };
}

export const transports = { http: overHttp, grpc: overGrpc };
