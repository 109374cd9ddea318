/** Properties of the readers of SDK files. Those of naming files and folder names are in test/reliability. */
import { realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cacheFolder, configPaths, eras } from '../../../server/client/layouts/index.ts';
import { configKeyOf } from '../../../server/tools/local-files/model.ts';
import { describeContents } from '../../../server/tools/local-files/scan/contents.ts';
import { SdkFiles } from '../../../server/tools/local-files/sdk-files.ts';
import { anyText, check, textOf } from '../../reliability/properties.ts';
import { seed } from '../../reliability/support.ts';
import { md5, temporaryFolder } from '../../support/server.ts';
import { writeDatedFiles } from './support.ts';

test('the scan finds the key and version at the paths that any version uses for any key', async () => {
  const home = join(realpathSync(await temporaryFolder()), 'home');
  const name = textOf('a', 'B', '7', '值', '-', '_', '.', 'snapshot').map((text) => `k${text.slice(0, 20)}k`);
  const anyKey = fc.record({ namespace: fc.oneof(fc.constant(''), name), group: name, dataId: name });
  const anyEra = fc.constantFrom(...eras.filter(({ layout }) => layout !== 'polaris'));
  await fc.assert(
    fc.asyncProperty(anyEra, anyKey, async (era, key) => {
      rmSync(home, { recursive: true, force: true });
      const { snapshot, failover } = configPaths(cacheFolder('', era), era, '127.0.0.1:8848', key);
      writeDatedFiles(home, { [snapshot]: 'x', ...(failover && { [failover]: 'y' }) });
      const inventory = await new SdkFiles({ home }).scan();
      const expected = { ...key, namespace: key.namespace || 'public' };
      expect(inventory.files.map((file) => [file.kind, configKeyOf(file)]).sort()).toEqual([
        ...(failover ? [['failover', expected]] : []),
        ['snapshot', expected],
      ]);
      // Without data keys, Python's folder cannot be told from Go's.
      if (era.layout !== 'flat') expect(inventory.placeOf(inventory.files[0]!).eras).toContain(era);
    }),
    { seed, numRuns: 100 },
  );
});

test("a Polaris backup gives its config's MD5, and no MD5 of anything else when it is cut", () => {
  const wrappers = {
    'polaris-go': (text: string) => JSON.stringify({ SourceContent: text }),
    'polaris-java': (text: string) => `content: ${JSON.stringify(text)}\nmd5: m`,
  } as const;
  const printable = anyText.map((text) => text.replace(/[\p{C}\u2028\u2029]/gu, '\n'));
  check(
    fc.property(fc.constantFrom('polaris-go', 'polaris-java'), printable, fc.nat(), (sdk, text, cut) => {
      const bytes = Buffer.from(wrappers[sdk](text));
      const read = (some: Buffer) => describeContents(some, { kind: 'snapshot', sdk, env: '', tenant: 'default' });
      expect(read(bytes).md5).toBe(md5(text));
      const damaged = read(bytes.subarray(0, cut % bytes.length));
      if (!damaged.defect) expect(damaged.md5).toBe(md5(text));
    }),
  );
});
