import { expect, test } from 'vitest';
import { confdesk, expectOneSentence, publish, read, tempFolder, whenReady } from './support.ts';

test('doctor prints the findings of the running server, as sentences or JSON', async () => {
  const [dataDir, home] = [await tempFolder(), await tempFolder()];
  const doctor = (...more: string[]) => confdesk(['doctor', '--data-dir', dataDir, ...more]).ended;
  expectOneSentence(await doctor(), 'No server is running');

  const env = { ...process.env, HOME: home, USERPROFILE: home };
  const { address } = await whenReady(confdesk(['serve', '--port', '0', '--data-dir', dataDir], { env }));
  expect(await doctor()).toEqual({ code: 0, stdout: 'No findings.\n', stderr: '' });

  await publish(address, 'orders.yml', 'a: [1');
  await read(address, 'orders.yaml');
  expect((await doctor()).stdout).toMatch(
    /^error {4}.* asked for orders\.yaml .* named orders\.yml.*\nerror {4}orders\.yml .* is not valid YAML at line 1: .*\n$/,
  );
  expect(JSON.parse((await doctor('--json')).stdout)).toMatchObject([
    {
      kind: 'near-extension',
      key: { dataId: 'orders.yaml' },
      fix: 'copy',
      sentence: expect.stringContaining('orders.yml'),
    },
    { kind: 'unparsable', facts: { line: 1 } },
  ]);
});
