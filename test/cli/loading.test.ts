import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cliPath, launch, publish, serve, tempFolder } from './support.ts';

test("small commands load neither Node's fetch nor its HTTP/2, TLS or WebCrypto", async () => {
  const [dataDir, project] = [await tempFolder(), await tempFolder()];
  const { address } = await serve('--data-dir', dataDir);
  await publish(address, 'shop.yaml', 'greeting: hello');
  await writeFile(join(project, 'application.properties'), 'spring.config.import=nacos:shop.yaml');
  const reporter = join(await tempFolder(), 'report.cjs');
  await writeFile(reporter, "process.on('exit', () => console.error(process.moduleLoadList.join()))");

  for (const command of [
    ['get', 'shop.yaml'],
    ['explain', project],
  ]) {
    const args = ['--require', reporter, cliPath, ...command, '--server', address, '--data-dir', dataDir];
    const { stdout, stderr } = await launch(process.execPath, args).ended;
    expect(stdout).toContain('hello');
    expect(stderr).toContain('NativeModule http,');
    expect(stderr).not.toMatch(/undici|NativeModule (http2|tls),|webcrypto/);
  }
});
