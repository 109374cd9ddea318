import { expect, test } from 'vitest';
import { deadAddress } from '../client/support.ts';
import { eventually, md5, testServer } from '../support/server.ts';
import { canStopCleanly, confdesk, expectOneSentence, publish, read } from './support.ts';

test.runIf(canStopCleanly).each(['http', 'grpc'])(
  'reports each push that its %s clients get, and changes nothing',
  async (protocol) => {
    const { address, core } = await testServer();
    await publish(address, 'app.yaml', 'one');
    const run = confdesk(['simulate', '--server', address, '--clients', '20', '--protocol', protocol, 'app.yaml']);
    await eventually(() => expect(run.output.stderr).toContain('20 clients listening'));
    await publish(address, 'app.yaml', 'two');
    await run.printed(new RegExp(`app.yaml  MD5 ${md5('two')}  reached 20 of 20`));
    await publish(address, 'app.yaml', 'one');
    await run.printed(new RegExp(`${md5('one')}  reached 20 of 20`));
    expect(await run.stop('SIGINT')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('2 changes, received 40'),
    });
    expect([await read(address, 'app.yaml'), core.configs.list().length]).toEqual(['one', 1]);
  },
);

test('--seconds ends it, and --json prints one result', async () => {
  const { address } = await testServer();
  const end = await confdesk(['simulate', '--server', address, '--seconds', '0', '--json', 'missing']).ended;
  expect(end).toMatchObject({ code: 0, stderr: expect.stringContaining('missing does not exist yet') });
  expect(JSON.parse(end.stdout)).toMatchObject({ server: address, clients: 1, listening: 1, received: 0, pushes: [] });
});

test.each(['http', 'grpc'])('a %s server that refuses it ends it with one sentence', async (protocol) => {
  const { address, core } = await testServer();
  core.faults.add({ kind: 'status', status: 403 });
  expectOneSentence(await confdesk(['simulate', '--server', address, '--protocol', protocol, 'a']).ended, /403/);
});

test('so does a server that is not there', async () => {
  expectOneSentence(await confdesk(['simulate', '--server', await deadAddress(), 'a']).ended, /Cannot reach/);
});
