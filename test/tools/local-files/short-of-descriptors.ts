/** Runs as a process with few file descriptors, uses them all up for a moment, and prints what was said. */
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startServer } from '../../../server/index.ts';
import { Links } from '../../../server/tools/links/index.ts';
import { SdkFiles } from '../../../server/tools/local-files/sdk-files.ts';

const [home = '', path = ''] = process.argv.slice(2);
const server = await startServer();
const link = await server.tools.get(Links).add({ path, namespace: 'public' });
const scanners = [new SdkFiles({ home }), new SdkFiles({ home, dataDir: home })];
const report = async () => {
  await link.scan();
  const scans = scanners.map((files) =>
    files.scan().then(
      (inventory) => inventory.files.map(({ defect }) => defect?.code ?? 'read').join(),
      (error) => error.message,
    ),
  );
  return {
    scans: await Promise.all(scans),
    problem: link.problem,
    files: (await link.files()).map(({ state }) => state),
  };
};

writeFileSync(join(path, 'G/new'), 'saved');
const taken: number[] = [];
try {
  for (;;) taken.push(openSync(process.execPath, 'r'));
} catch {
  const during = await report();
  for (const descriptor of taken) closeSync(descriptor);
  console.log(JSON.stringify({ during, after: await report() }));
}
await server.close();
