import { expect, onTestFinished, test, vi } from 'vitest';
import { openCore } from '../support/core.ts';
import { instanceAt, probeTarget, serviceNamed } from '../support/naming.ts';
import { eventually, temporaryFolder } from '../support/server.ts';

const pay = serviceNamed('pay');
const local = { address: '127.0.0.1' };
const staticAt = (port: number) => ({ ...instanceAt(port), ip: '127.0.0.1', ephemeral: false });

async function open(options = {}) {
  const opened = await openCore(options);
  const { registry } = opened.core;
  return { ...opened, registry, served: () => registry.services.view(pay, local).instances };
}

test('a static instance that is removed and added again starts afresh', async () => {
  const { registry, served } = await open();
  const instance = staticAt((await probeTarget()).port);
  await registry.register(pay, instance, local);
  await registry.overlays.edit(pay, [instance], () => ({ enabled: false, weight: 7 }));
  await registry.deregister(pay, instance);
  await registry.register(pay, instance, local);
  expect(served()).toMatchObject([{ enabled: true, weight: 1 }]);
});

test('a dead static instance is not served as healthy after a restart', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const dataDir = await temporaryFolder();
  const [early, late] = [await probeTarget(), await probeTarget()];
  const first = await open({ dataDir });
  for (const { port } of [early, late]) await first.registry.register(pay, staticAt(port), local);
  const healthy = ({ served }: typeof first) => served().flatMap(({ healthy, port }) => (healthy ? [port] : []));
  await early.close();
  await eventually(() => (vi.advanceTimersByTime(2000), expect(healthy(first)).toEqual([late.port])));
  await first.close();

  await late.close();
  const second = await open({ dataDir });
  expect(healthy(second)).not.toContain(early.port);
  // No round of probes has come due: this is the probe at the start.
  await vi.waitUntil(() => healthy(second).length === 0, { timeout: 20_000, interval: 1 });
});
