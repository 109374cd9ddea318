import { testServer } from '../support/server.ts';
import { expect, openConsole, review, retype, see, seeNo, test } from './harness.ts';

test('a simulated client is started, pushed to, cut off, restarted, overridden and removed', async () => {
  const { page, publish } = await openConsole('/clients?tab=simulator');
  await publish('app.yaml', 'greeting: one');
  await see(page.getByText('No simulated clients'));
  await review(page, 'simulator-empty');

  await page.getByRole('button', { name: 'Simulate clients' }).last().click();
  const dialog = page.getByRole('dialog');
  await expect.poll(() => dialog.getByLabel('Listen to').inputValue()).toBe('app.yaml');
  await dialog.getByLabel('How many').fill('3');
  await dialog.getByLabel('Protocol').selectOption({ label: 'Long polling, like Java 1.4.8' });
  await dialog.getByText('Name, IP and labels').click();
  await dialog.getByText('Services', { exact: true }).click();
  await dialog.getByLabel('Register as').fill('orders');
  await dialog.getByLabel('Subscribe to').fill('orders');
  await dialog.getByLabel('Labels').fill('zone=east');
  await dialog.getByRole('button', { name: 'Start' }).click();
  await see(dialog.getByText(/Use gRPC for others/));
  await review(page, 'simulator-dialog');
  await dialog.getByLabel('Labels').fill('');
  await dialog.getByRole('button', { name: 'Start' }).click();

  const panel = page.getByRole('region', { name: 'Simulated client sim-1' });
  const values = panel.getByRole('region', { name: 'What the app has' });
  const press = (name: string) => panel.getByRole('button', { name, exact: true }).click();
  await see(panel.getByText('The server holds its poll'));
  await see(page.getByRole('link', { name: '3 simulated' }));
  await publish('app.yaml', 'greeting: <b>two</b>');
  await see(panel.getByRole('region', { name: 'Listener calls' }).getByText('greeting: <b>two</b>'));
  await see(panel.getByText('3 instances'));

  await press('Disconnect');
  await press('Restart');
  await see(values.getByText('Snapshot', { exact: true }));
  await see(page.getByRole('link', { name: '2 of 3 simulated running' }));
  await review(page, 'simulator-offline');
  await press('Reconnect');
  await see(values.getByText('Server', { exact: true }));
  await see(panel.getByText('The server holds its poll'));

  await press('Override');
  await retype(dialog.getByRole('textbox').and(page.locator(':focus')), 'greeting: local');
  await dialog.getByRole('button', { name: 'Write' }).click();
  await see(values.getByText('The SDK has not seen the change'));
  await press('Check now');
  await see(values.getByText('Failover file', { exact: true }));
  await see(values.getByText('greeting: local'));
  await page.setViewportSize({ width: 1024, height: 1000 });
  await review(page, 'simulator-failover');

  await press('Kill');
  await see(page.getByRole('grid').getByText('Killed'));
  await page.getByRole('button', { name: 'For all simulated clients' }).click();
  await page.getByRole('menuitem', { name: 'Remove all' }).click();
  await page.getByRole('button', { name: 'Remove all' }).click();
  await see(page.getByText('No simulated clients'));
  await seeNo(page.getByRole('link', { name: /simulated/ }));
});

test('nothing is registered on another server without a confirmation', async () => {
  const other = await testServer();
  const { page, api } = await openConsole('/clients');
  await page.getByRole('button', { name: 'Simulate clients' }).first().click();
  const dialog = page.getByRole('dialog', { name: 'Simulate clients' });
  await dialog.getByText('Services', { exact: true }).click();
  await dialog.getByLabel('Register as').fill('orders');
  await dialog.getByText('Another server').click();
  await dialog.getByLabel('serverAddr').fill(other.address);
  await dialog.getByRole('button', { name: 'Start' }).click();
  const question = page.getByLabel(`Register instances on ${other.address}?`);
  await see(question);
  expect((await api.simulator.summary.query()).total).toBe(0);
  await question.getByRole('button', { name: 'Start' }).click();
  await see(page.getByText('Registered', { exact: true }));
  expect(other.core.registry.services.list()).toHaveLength(1);
});
