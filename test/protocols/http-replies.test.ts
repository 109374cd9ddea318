import { expect, test } from 'vitest';
import { rawSocket } from '../reliability/raw-clients.ts';
import { testServer } from '../support/server.ts';

const read = (dataId: string, headers = '') =>
  `GET /nacos/v1/cs/configs?dataId=${dataId}&group=G HTTP/1.1\r\nHost: 127.0.0.1\r\n${headers}\r\n`;

async function serverWith(contents: Record<string, string>) {
  const server = await testServer();
  await server.core.configs.edit({ via: 'console' }, (editor) => {
    for (const [dataId, content] of Object.entries(contents)) {
      editor.publish({ namespace: 'public', group: 'G', dataId, content });
    }
  });
  return server;
}

const bodiesOf = (chunks: Buffer[]) =>
  String(Buffer.concat(chunks))
    .split(/HTTP\/1\.1 200 .*?\r\n\r\n/s)
    .slice(1);

test('a client that closes its side right after a read, as netcat does, still gets the answer', async () => {
  const { port } = await serverWith({ a: 'café' });
  const socket = await rawSocket(port);
  expect(bodiesOf(await socket.end(read('a')).toArray())).toEqual(['café']);
});

test('pipelined reads of small and large configs are answered whole and in order', async () => {
  const contents = { ascii: 'plain', large: '大'.repeat(20_000), accented: 'café' };
  const { port } = await serverWith(contents);
  const socket = await rawSocket(
    port,
    Object.keys(contents)
      .map((name) => read(name))
      .join('') + read('ascii', 'Connection: close\r\n'),
  );
  expect(bodiesOf(await socket.toArray())).toEqual([...Object.values(contents), 'plain']);
});
