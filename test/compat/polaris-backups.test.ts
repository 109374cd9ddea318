/** Each Polaris SDK writes its own backup files; the scan must know them, and get the config out of them. */
import { expect, test } from 'vitest';
import { startServer } from '../../server/index.ts';
import { configKeyOf } from '../../server/tools/local-files/model.ts';
import { problemsOf } from '../../server/tools/local-files/problems.ts';
import { readText } from '../../server/tools/local-files/scan/contents.ts';
import { SdkFiles } from '../../server/tools/local-files/sdk-files.ts';
import { author, keyNamed } from '../support/server.ts';
import { go, java, polarisApp } from './polaris/sdks.ts';
import { eventually } from './support/eventually.ts';
import { otherServer } from './support/scenario.ts';

const configs = [
  { ...keyNamed('conf/订单 app+1#.yaml'), content: `a: "一"\r\nb: |\n  ${'long line '.repeat(30)}\n\t😀 \n` },
  { ...keyNamed('number', 'dev'), content: '010' },
];

test.skipIf(otherServer).concurrent.for([go, java])('the backups of Polaris $language', async (sdk, context) => {
  const server = await startServer({ polarisPort: 0 });
  context.onTestFinished(() => server.close());
  let home = '';
  const command = (folder: string, own: string) => sdk.command(folder, (home = own));
  const app = await polarisApp(context, { ...sdk, command }, server.polarisPort!);
  for (const config of configs) {
    await server.core.configs.publish(config, author);
    expect(await app.open(config)).toBe(config.content);
  }
  const files = new SdkFiles({ home });
  const holds = (expected: typeof configs) =>
    eventually(async () => {
      const inventory = await files.scan();
      expect(inventory.files.flatMap((file) => problemsOf(inventory, file))).toEqual([]);
      expect(inventory.files.map((file) => [file.sdk, configKeyOf(file), readText(file)])).toEqual(
        expected.map(({ content, ...key }) => [`polaris-${sdk.language}`, key, content]),
      );
    });
  await holds(configs);
  await server.core.configs.remove(configs[1]!, author);
  await holds(configs.slice(0, 1));
});
