import { onTestFinished } from 'vitest';
import { Fleet } from '../../server/tools/simulator/fleet.ts';
import { parsePlan } from '../../server/tools/simulator/plan.ts';
import { eventually, keyNamed } from '../support/server.ts';
import { expect, openConsole, review, see, test } from './harness.ts';

test('under fixed polling, the waterfall shows that only HTTP clients wait for the timer', async () => {
  const { page, server, publish } = await openConsole('/switches');
  const { core } = server;
  const key = keyNamed('app');
  await publish('app', 'a');
  const fleet = new Fleet({ onChange() {} });
  onTestFinished(() => fleet.remove('all'));
  for (const protocol of ['http', 'grpc'] as const)
    fleet.start(parsePlan({ name: protocol, count: 2, protocol, keys: [key], serverAddr: server.address }));
  await eventually(() => expect([...core.clients.listenersOf(key)]).toHaveLength(4));

  await page.getByLabel('Interval').selectOption('3 s');
  await page.getByRole('switch', { name: 'Fixed polling' }).click();
  await see(page.getByRole('link', { name: 'Fixed polling' }));
  expect(core.switches.state.pollIntervalMs).toBe(3000);

  await page.getByRole('navigation').getByRole('link', { name: 'Pushes' }).click();
  await publish('app', 'b');
  await expect.poll(() => page.getByRole('img', { name: 'Notified on the timer of fixed polling' }).count()).toBe(2);
  await review(page, 'fixed-polling');
});
