import { setTimeout as sleep } from 'node:timers/promises';
import { describe, test } from 'vitest';
import { openApi } from './support/open-api.ts';
import { startRequestCounter } from './support/request-counter.ts';
import { clientFor, newConfigName, sdks, useSdks, useServer } from './support/scenario.ts';

useSdks();
const server = useServer();

describe.concurrent.each(sdks)('$name', (sdk) => {
  test('a listener hears a config created, changed, deleted and re-created, until it is removed', async (context) => {
    const [api, name] = [openApi(server.address, 'dev'), newConfigName()];
    const client = await clientFor(context, sdk, { address: server.address, namespace: 'dev' });
    await client.listen(name);
    await api.untilListening(name, null);
    // The Node.js SDK calls a new listener at once, even when there is no config.
    const callsBefore = client.received(name).length;

    await openApi(server.address, 'prod').publish(name, 'another namespace');
    const changes = ['created', '\uFEFFchanged=😀 100% a+b&c\r\n', null, 'created'];
    for (const content of changes) {
      await (content === null ? api.remove(name) : api.publish(name, content));
      await client.untilReceived(name, content ?? sdk.missing);
      await api.untilListening(name, content);
    }

    await client.unlisten(name);
    await api.publish(name, 'unheard');
    await sleep(1000); // Nothing marks the moment when a call has failed to come.
    context.expect(client.received(name).slice(callsBefore)).toEqual(changes.map((content) => content ?? sdk.missing));
  });

  test('a gray release reaches only the addresses that it lists, and stopping it restores the formal one', async (context) => {
    const [api, name] = [openApi(server.address, 'dev'), newConfigName()];
    const client = await clientFor(context, sdk, { address: server.address, namespace: 'dev' });
    await api.publish(name, 'formal');
    await client.listen(name);
    const clientIp = await api.untilListening(name, 'formal');
    const callsBefore = client.received(name).length;

    await api.publishBeta(name, 'for someone else', '203.0.113.9');
    context.expect(await client.get(name)).toBe('formal');

    await api.publishBeta(name, 'gray', `203.0.113.9,${clientIp}`);
    await client.untilReceived(name, 'gray');
    await api.publish(name, 'formal, changed meanwhile');
    context.expect(await client.get(name)).toBe('gray');

    await api.stopBeta(name);
    await client.untilReceived(name, 'formal, changed meanwhile');
    context.expect(client.received(name).slice(callsBefore)).toEqual(['gray', 'formal, changed meanwhile']);
  });

  test('after a burst of changes to several configs, every listener ends on the last value', async (context) => {
    const [api, names] = [openApi(server.address, 'dev'), Array.from({ length: 5 }, newConfigName)];
    const client = await clientFor(context, sdk, { address: server.address, namespace: 'dev' });
    for (const name of names) await client.listen(name);
    await api.untilListening(names[0]!, null);

    for (const content of ['1', '2', '3']) for (const name of names) await api.publish(name, content);
    for (const name of names) await client.untilReceived(name, '3');
    context.expect(names.map((name) => client.received(name).at(-1))).toEqual(['3', '3', '3', '3', '3']);
  });

  test.for([
    { spelling: 'no namespace', namespace: '' },
    { spelling: 'the namespace "public"', namespace: 'public' },
  ])('with $spelling, a listener gets one call per change and does not loop', async ({ namespace }, context) => {
    const counter = await startRequestCounter(server.address);
    context.onTestFinished(counter.close);
    const [api, name] = [openApi(server.address), newConfigName()];
    const client = await clientFor(context, sdk, { address: counter.address, namespace });
    await client.listen(name);
    await client.publish(name, 'first');
    await client.untilReceived(name, 'first');
    await api.untilListening(name, 'first');
    const [callsBefore, requestsBefore] = [client.received(name).length, counter.count()];

    for (const [spelling, content] of [
      ['', 'second'],
      ['public', 'third'],
    ] as const) {
      await openApi(server.address, spelling).publish(name, content);
      await client.untilReceived(name, content);
      await api.untilListening(name, content);
    }
    const requestsAfter = counter.count();
    await sleep(2000); // A looping client sends at least five requests a second.

    context.expect(client.received(name).slice(callsBefore)).toEqual(['second', 'third']);
    context.expect(requestsAfter - requestsBefore).toBeGreaterThanOrEqual(4); // A read and a listen per change.
    context.expect(counter.count() - requestsAfter).toBeLessThanOrEqual(2);
  });
});
