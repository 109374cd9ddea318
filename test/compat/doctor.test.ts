import { expect, onTestFinished, test } from 'vitest';
import { consoleServer } from '../console/test-server.ts';
import { letTimePass } from '../support/apps.ts';
import { boot2_7, startJvm } from './spring/spring-app.ts';

const slowly = { timeout: 60_000 };

test('a real Spring app: a wrong extension, then health, then a start that loads no config', async () => {
  const { server, api, publish } = await consoleServer();
  const jvm = await startJvm(boot2_7, { bootstrapStarter: true });
  onTestFinished(jvm.close);
  await jvm.setFiles({
    'bootstrap.yml': [
      'spring.application.name: orders',
      'spring.profiles.active: dev',
      `spring.cloud.nacos.server-addr: ${server.address}`,
      'spring.cloud.nacos.config.file-extension: yaml',
    ].join('\n'),
  });
  const start = (...args: string[]) =>
    jvm.driver.call('start', { beans: true, args: ['--server.port=0', '--server.address=127.0.0.1', ...args] });
  const findings = async () => (await api.doctor.examine.query({ wait: true })).findings;

  await publish('orders.yml', 'shop.greeting: hello');
  await start();
  await expect.poll(() => server.core.hub.size, slowly).toBe(3);
  letTimePass(server, 60_000);
  const found = await findings();
  expect(found).toMatchObject([{ kind: 'near-extension', key: { dataId: 'orders.yaml' } }]);

  await api.doctor.fix.mutate({ id: found[0]!.id });
  await expect.poll(() => jvm.driver.call('beans'), slowly).toMatchObject({ scoped: 'hello' });
  await expect.poll(findings, slowly).toEqual([]);

  await jvm.driver.call('stop');
  await start('--spring.cloud.nacos.config.enabled=false');
  await expect.poll(findings, slowly).toMatchObject([{ kind: 'no-config', facts: { service: 'orders' } }]);
});
