import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import type { FaultEffect } from '../../server/core/faults/faults.ts';
import { Label, labelIn } from '../../server/model/label-rule.ts';
import { consoleServer } from '../console/test-server.ts';
import { keyNamed } from '../support/server.ts';
import { startClient } from './support/sdk-client.ts';
import { sdkNamed } from './support/sdks.ts';

const key = keyNamed('app.yaml');
const name = { dataId: key.dataId, group: key.group };
const slowly = { timeout: 60_000, interval: 250 };
/** Longer than an SDK's poll, its timeout, and the silence after which a client counts as gone. */
const faultMs = 62_000;

const [http, grpc] = ['java@1.4.8', 'java@2.5.1'];
const cases: { app: string; sdk: string; effect?: FaultEffect; isCutOff?: true }[] = [
  { app: 'http-error', sdk: http, effect: { kind: 'status', status: 500 } },
  { app: 'http-delay', sdk: http, effect: { kind: 'delay', ms: 90_000 } },
  { app: 'http-reset', sdk: http, effect: { kind: 'reset' } },
  { app: 'http-drop', sdk: http, effect: { kind: 'drop-pushes' } },
  { app: 'http-limit', sdk: http },
  { app: 'grpc-error', sdk: grpc, effect: { kind: 'status', status: 500 } },
  { app: 'grpc-delay', sdk: grpc, effect: { kind: 'delay', ms: 90_000 } },
  { app: 'grpc-drop', sdk: grpc, effect: { kind: 'drop-pushes' } },
  { app: 'grpc-block', sdk: grpc, effect: { kind: 'block-grpc' }, isCutOff: true },
];

test('each fault is named as the reason for over a minute, and no longer once it has ended', async () => {
  // A server for each, since a rate limit applies to all of a server's clients.
  const runs = await Promise.all(
    cases.map(async (each) => {
      const { server, api, publish } = await consoleServer();
      await publish(key.dataId, 'v: 1');
      const runtimeArgs = [`-Dproject.name=${each.app}`];
      const client = await startClient(sdkNamed(each.sdk), { address: server.address, runtimeArgs });
      onTestFinished(client.close);
      await client.get(name);
      await client.listen(name);
      await expect.poll(() => server.core.hub.size, slowly).toBe(1);
      const findings = async () => (await api.doctor.examine.query({ wait: true })).findings.map(({ kind }) => kind);
      return { ...each, server, api, publish, client, findings };
    }),
  );

  await Promise.all(
    runs.map(async ({ app, effect, isCutOff, server, api, publish, client, findings }) => {
      if (effect) await api.faults.add.mutate({ effect, target: labelIn(Label.ip, ['localhost']) });
      else await api.faults.limit.mutate({ point: 'ConfigListen', perSecond: 0 });
      const clients = async () => (await api.clients.list.query()).rows;
      async function expectReason() {
        expect(client.received(name), app).not.toContain('v: 2');
        if (isCutOff) {
          expect(new Set((await clients()).map(({ departure }) => departure)), app).toEqual(new Set(['fault']));
          return;
        }
        expect(await clients(), app).toMatchObject([{ listening: 1, behind: 1 }]);
        const push = (await api.pushes.get.query({}))!;
        expect(push.holdups, app).toEqual([{ holdup: 'fault', count: 1 }]);
        expect(push.lanes.rows[0]!.fetchedMs, app).toBeUndefined();
        expect(await findings(), app).toEqual(['behind-fault', 'faults']);
      }

      // By then, the poll that was held before the fault has run out.
      await sleep(31_000);
      // The held poll must outlast the first look.
      if (app === 'http-drop')
        await expect.poll(async () => (await clients())[0]!.poll!.until - Date.now(), slowly).toBeGreaterThan(20_000);
      await publish(key.dataId, 'v: 2');
      await sleep(12_000);
      await expectReason();
      await sleep(faultMs - 43_000);
      // Dropped pushes do not keep a change from a client that renews its poll.
      if (app !== 'http-drop') await expectReason();

      await api.faults.clear.mutate();
      await client.untilReceived(name, 'v: 2');
      const standings = async () => (await api.configs.listeners.query(key)).listeners.map(({ standing }) => standing);
      await expect.poll(standings, { ...slowly, message: app }).toEqual(['current']);
      expect(await findings(), app).toEqual([]);
      expect(
        server.core.clients.list().filter(({ delayed }) => delayed > 0),
        app,
      ).toEqual([]);
    }),
  );
});
