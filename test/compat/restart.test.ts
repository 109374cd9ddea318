import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { startServer } from '../../server/index.ts';
import { openApi } from './support/open-api.ts';
import { freeNacosPort } from './support/ports.ts';
import { clientFor, newConfigName, otherServer, sdks, useSdks } from './support/scenario.ts';

useSdks();

describe.concurrent.each(sdks)('$name', (sdk) => {
  test('a listener outlives a restart, catches up on what it missed and hears later changes', async (context) => {
    context.skip(Boolean(otherServer), 'A server that the user started is not ours to restart.');
    const dataDir = await mkdtemp(join(tmpdir(), 'confdesk-restart-'));
    const port = await freeNacosPort();
    let server = await startServer({ dataDir, port });
    context.onTestFinished(async () => {
      await server.close();
      await rm(dataDir, { recursive: true });
    });
    const address = `127.0.0.1:${port}`;
    const [api, name, untouched] = [openApi(address), newConfigName(), newConfigName()];
    const kept = '\uFEFFkept=😀 100% a+b&c\r\n';
    await api.publish(untouched, kept);
    await api.publish(name, 'before');
    const client = await clientFor(context, sdk, { address });
    await client.listen(name);
    await api.untilListening(name, 'before');
    const callsBefore = client.received(name).length;

    await server.close();
    // The same data on another port, where the client cannot see the change being made.
    server = await startServer({ dataDir, port: await freeNacosPort() });
    await openApi(`127.0.0.1:${server.port}`).publish(name, 'while away');
    await server.close();
    server = await startServer({ dataDir, port });

    await client.untilReceived(name, 'while away');
    await api.untilListening(name, 'while away');
    await api.publish(name, 'after');
    await client.untilReceived(name, 'after');
    context.expect(client.received(name).slice(callsBefore)).toEqual(['while away', 'after']);
    context.expect(await client.get(untouched)).toBe(kept);
  });
});
