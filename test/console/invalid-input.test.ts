import { expect, test } from 'vitest';
import * as z from 'zod';
import { invalidInput } from '../../server/model/invalid-input.ts';
import { wordsOf } from '../../server/model/messages/message.ts';
import { changeRequest } from '../../server/tools/local-files/edit/request-schema.ts';
import { planSchema } from '../../server/tools/simulator/plan.ts';
import { consoleServer } from './test-server.ts';

const plan = (more: object) => planSchema.safeParse({ keys: [{ dataId: 'a' }], ...more });
const instance = (more: object) =>
  changeRequest.safeParse({
    action: 'set-instances',
    name: { group: 'G', service: 's' },
    instances: [{ ip: '10.0.0.1', port: 80, ...more }],
  });
const project = z.object({ project: z.union([z.string(), z.object({ application: z.string().min(1) })]) });

test.each([
  ['port (item 1): It can be at most 65535.', '端口（第 1 项）：不能大于 65535。', instance({ port: 70_000 })],
  ['port (item 1): It must be a whole number.', '端口（第 1 项）：必须是整数。', instance({ port: 1.5 })],
  [
    'IP address (item 1): Give an IP address or a host name.',
    'IP 地址（第 1 项）：请填写 IP 地址或主机名。',
    instance({ ip: 'a b' }),
  ],
  ['number of clients: It must be at least 1.', '客户端数量：不能小于 1。', plan({ count: 0 })],
  ['protocol: It must be one of http, grpc.', 'protocol：必须是以下之一：http, grpc。', plan({ protocol: 'udp' })],
  [
    'labels: It can have at most 128 characters.',
    '标签：最多 128 个字符。',
    plan({ labels: { port: 'x'.repeat(129) } }),
  ],
  ['labels: It cannot hold control characters.', '标签：不能包含控制字符。', plan({ labels: { 'a\0b': 'x' } })],
  ['app name: It cannot be empty.', '应用名：不能为空。', project.safeParse({ project: { application: '' } })],
  ['request: It is missing or has the wrong form.', '请求：缺失或格式不正确。', project.safeParse(7)],
])('refused input reads "%s"', (english, chinese, { error }) => {
  const { reason } = invalidInput(error!);
  expect([wordsOf(reason), wordsOf(reason, 'zh-CN')]).toEqual([english, chinese]);
});

test('a call that does not exist is answered in our own words', async () => {
  const { api } = await consoleServer();
  await expect((api as any).nothing.here.query()).rejects.toMatchObject({
    data: { failure: { reason: { code: 'general.unknown-call' } } },
  });
});
