import { expect, onTestFinished, test } from 'vitest';
import { snippetsFor } from '../../../renderer/overview/snippets.ts';
import { eventually, testServer } from '../../support/server.ts';
import { publishAll } from '../../tools/explain/support.ts';
import { boot2_7, boot4, startJvm } from './spring-app.ts';

const named = (address: string) => `spring.application.name: orders\nspring.cloud.nacos.server-addr: ${address}\n`;
const filesByMode = {
  bootstrap: (address: string) => ({ 'bootstrap.yml': named(address) }),
  import: (address: string) => ({
    'application.yml': `${named(address)}spring.config.import: nacos:orders.properties`,
  }),
};

test.each([
  ['bootstrap', boot2_7.alibaba, boot2_7],
  ['import', boot4.alibaba, boot4],
] as const)(
  'a web app in %s mode on %s boots with only the address set, registers and refreshes',
  async (mode, _, stack) => {
    const server = await testServer();
    const jvm = await startJvm(stack, { bootstrapStarter: mode === 'bootstrap' });
    onTestFinished(jvm.close);
    await publishAll(server, { 'orders.properties': 'shop.greeting=hello' });
    await jvm.setFiles(filesByMode[mode](server.address));

    // The app's own web server takes a free port on loopback.
    await jvm.driver.call('start', { beans: true, args: ['--server.port=0', '--server.address=127.0.0.1'] });
    expect(await jvm.driver.call('beans')).toMatchObject({ plain: 'hello', scoped: 'hello', bound: 'hello' });

    const port = Number((await jvm.driver.call<any>('environment')).values['local.server.port']);
    const instances = async () => {
      const response = await fetch(`http://${server.address}/nacos/v1/ns/instance/list?serviceName=orders`);
      return ((await response.json()) as any).hosts;
    };
    await eventually(async () => expect(await instances()).toMatchObject([{ port, healthy: true }]));

    // The app adds its listener once it is ready, and hears of a publish made before that too.
    await publishAll(server, { 'orders.properties': 'shop.greeting=你好' });
    await eventually(async () => {
      expect(await jvm.driver.call('beans')).toMatchObject({ plain: 'hello', scoped: '你好', bound: '你好' });
    });

    await jvm.driver.kill();
    await eventually(async () => expect(await instances()).toEqual([]));
  },
);

test.each([
  ['spring', boot4.alibaba, boot4],
  ['spring-bootstrap', boot2_7.alibaba, boot2_7],
] as const)("Overview's snippet %s, as printed, loads and refreshes app.yaml on %s", async (id, _, stack) => {
  const server = await testServer();
  const jvm = await startJvm(stack, { bootstrapStarter: id === 'spring-bootstrap' });
  onTestFinished(jvm.close);
  const { caption, code } = snippetsFor(server.address).find((snippet) => snippet.id === id)!;
  await publishAll(server, { 'app.yaml': 'shop:\n  greeting: hello' });
  await jvm.setFiles({ [caption.split(' ')[0]!]: code });

  await jvm.driver.call('start', { beans: true, args: ['--server.port=0', '--server.address=127.0.0.1'] });
  expect(await jvm.driver.call('beans')).toMatchObject({ scoped: 'hello' });
  await publishAll(server, { 'app.yaml': 'shop:\n  greeting: again' });
  await eventually(async () => expect(await jvm.driver.call('beans')).toMatchObject({ scoped: 'again' }));
});
