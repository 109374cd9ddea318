import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { Changes } from '../../server/core/changes.ts';
import { Ports } from '../../server/net/ports.ts';

test('free ports are found even if none fits beside those that the system picks', async () => {
  // The system picks from 32,768 up, which leaves no port this far above.
  const specs = [0, 33_000].map((offset) => ({ name: `plus ${offset}`, offset, createServer: () => createServer() }));
  const ports = new Ports(specs, '127.0.0.1', 0, new Changes());
  onTestFinished(() => ports.stop());
  await ports.start();
  expect(ports.status().state).toBe('running');
});
