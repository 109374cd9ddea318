import { expect, test } from 'vitest';
import { teamServer } from '../follow/support.ts';
import { writeFiles } from '../support/files.ts';
import { instanceAt, serviceNamed } from '../support/naming.ts';
import { confdesk, expectOneSentence, publish, read, serve, tempFolder } from './support.ts';

test('serve --follow, override and services', async () => {
  const [team, dataDir] = [await teamServer(), await tempFolder()];
  await team.publish('app.yaml', 'url: shared\nsize: 1\n');
  team.server.core.registry.openSession({ address: '' }).publish(serviceNamed('pay'), [instanceAt(1)]);
  const run = (...args: string[]) => confdesk([...args, '--data-dir', dataDir]).ended;
  const alone = await serve('--data-dir', dataDir);
  await publish(alone.address, 'app.yaml', 'url: leftover\n');
  expectOneSentence(await run('override', 'list'), 'No server is being followed');
  alone.child.kill();
  await alone.ended;

  const { address, printed } = await serve('--data-dir', dataDir, '--follow', team.relay.address);
  await printed(/in place of the local app\.yaml/);
  expect((await run('override', 'set', 'app.yaml', 'url=a=b', 'size=2')).stdout).toMatch(/url +a=b +shared +on/);
  const cleared = await run('override', 'clear', 'app.yaml', 'size', '--json');
  expect(JSON.parse(cleared.stdout)).toMatchObject([
    { dataId: 'app.yaml', key: 'url', value: 'a=b', teamValue: 'shared' },
  ]);
  expect(await read(address, 'app.yaml')).toBe('url: a=b\nsize: 1\n');

  const folder = await tempFolder();
  await writeFiles(folder, { 'other.yaml': 'from: import\n' });
  await team.publish('other.yaml', 'from: team\n');
  expect((await run('import', folder, '--server', address)).code).toBe(0);
  expect((await run('get', 'other.yaml')).stdout).toBe('from: team\n');

  const project = await tempFolder();
  await writeFiles(project, { 'src/main/resources/application.properties': 'spring.config.import=nacos:app.yaml' });
  const explained = await run(
    'explain',
    project,
    'url',
    '--alibaba',
    '2021.0.6.0',
    '--root',
    project,
    '--server',
    address,
  );
  expect(explained.stdout).toContain('url = a=b');
  expect(explained.stderr).toContain('url in app.yaml is your override; the team has shared');

  await fetch(`http://${address}/nacos/v1/ns/instance/list?serviceName=pay`);
  await fetch(`http://${address}/nacos/v1/ns/instance?serviceName=pay&ip=10.9.9.9&port=9`, { method: 'POST' });
  expect((await run('services')).stdout).toMatch(/pay +1\/1 +1 +local/);
  expect(JSON.parse((await run('services', 'pay', '--json')).stdout)).toMatchObject([
    { port: 9, from: 'local', served: true },
    { port: 1, from: 'team', served: false },
  ]);
});
