// The ceiling for one Node thread: the calls that the workloads make, answered from a Map, with no storage or checks.
import { hash } from 'node:crypto';
import http from 'node:http';
import http2 from 'node:http2';
import { encode, messageReader } from './load/payload.mjs';

const port = Number(process.argv[2]);
const configs = new Map();
const watchers = new Map();
const pushStreams = new WeakMap();
const success = { resultCode: 200, errorCode: 0, success: true };
let lastPushId = 0;

const isStale = (dataId, md5) => (configs.get(dataId)?.md5 ?? '') !== md5;

function watchOnce(dataId, wake) {
  if (!watchers.has(dataId)) watchers.set(dataId, []);
  watchers.get(dataId).push(wake);
}

function publish(form, response) {
  const [dataId, content] = [form.get('dataId'), form.get('content')];
  configs.set(dataId, { content, md5: hash('md5', content) });
  response.end('true');
  for (const wake of watchers.get(dataId)?.splice(0) ?? []) wake();
}

function poll(form, response) {
  const [dataId, group, md5] = form.get('Listening-Configs').slice(0, -1).split('\x02');
  const wake = () => response.end(encodeURIComponent(`${dataId}\x02${group}\x01`));
  if (isStale(dataId, md5)) wake();
  else watchOnce(dataId, wake);
}

http
  .createServer((request, response) => {
    if (request.method === 'GET') {
      const config = configs.get(new URLSearchParams(request.url.split('?')[1]).get('dataId'));
      response.statusCode = config ? 200 : 404;
      return response.end(config?.content);
    }
    let body = '';
    request.on('data', (chunk) => (body += chunk));
    request.on('end', () => (request.url.endsWith('/listener') ? poll : publish)(new URLSearchParams(body), response));
  })
  .listen(port, '127.0.0.1').keepAliveTimeout = 0;

const calls = {
  ServerCheckRequest: () => encode('ServerCheckResponse', success),
  HealthCheckRequest: () => encode('HealthCheckResponse', success),
  ConfigQueryRequest: ({ dataId }) => encode('ConfigQueryResponse', { ...success, ...configs.get(dataId) }),
  ConfigBatchListenRequest({ configListenContexts: [{ md5, ...key }] }, session) {
    const changedConfigs = isStale(key.dataId, md5) ? [key] : [];
    watchOnce(key.dataId, () =>
      pushStreams.get(session).write(encode('ConfigChangeNotifyRequest', { ...key, requestId: `${++lastPushId}` })),
    );
    return encode('ConfigChangeBatchListenResponse', { ...success, changedConfigs });
  },
};

http2
  .createServer()
  .on('stream', (stream, headers) => {
    stream.on('error', () => undefined);
    stream.respond({ 'content-type': 'application/grpc' }, { waitForTrailers: true });
    stream.on('wantTrailers', () => stream.sendTrailers({ 'grpc-status': '0' }));
    if (headers[':path'] !== '/Request/request') pushStreams.set(stream.session, stream.resume());
    else
      stream.on(
        'data',
        messageReader((type, body) => stream.end(calls[type](body, stream.session))),
      );
  })
  .listen(port + 1000, '127.0.0.1');
