import { createPinia, defineStore, setActivePinia } from 'pinia';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { effectScope, reactive, ref, toRef } from 'vue';
import { useLive } from '../../renderer/api/live.ts';

// These tests decide the order of replies and events, which a real server would not let them.
const listeners = new Set<(event: { topics: string[] }) => void>();
const connection = reactive({
  state: 'open',
  subscribe: (listener: any) => (listeners.add(listener), () => listeners.delete(listener)),
});

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('window', globalThis);
  vi.stubGlobal('document', Object.assign(new EventTarget(), { hidden: false }));
  connection.state = 'open';
  // Pinia keeps the first store of each name, so the page's code is given this one.
  setActivePinia(createPinia());
  defineStore('connection', () => ({ state: toRef(connection, 'state'), subscribe: connection.subscribe }))();
});
afterEach(() => void vi.useRealTimers());

const settle = () => vi.advanceTimersByTimeAsync(10);
const announce = (topic: string) => listeners.forEach((listener) => listener({ topics: [topic] }));

async function start() {
  const name = ref<string | undefined>('a');
  const calls: { args: string; resolve: (data: string) => void; reject: (error: unknown) => void }[] = [];
  const scope = effectScope();
  onTestFinished(() => scope.stop());
  const live = scope.run(() =>
    useLive(
      ['configs'],
      (args: string) => new Promise<string>((resolve, reject) => calls.push({ args, resolve, reject })),
      { args: () => name.value },
    ),
  )!;
  await settle();
  return { name, calls, live, scope };
}

test('changes during a load cause one more load after it, and other topics none', async () => {
  const { calls, live } = await start();
  for (let count = 0; count < 5; count++) announce('configs');
  await settle();
  expect(calls).toHaveLength(1);
  calls[0].resolve('first');
  await vi.advanceTimersByTimeAsync(2000);
  calls[1].resolve('second');
  announce('clients');
  await vi.advanceTimersByTimeAsync(2000);
  expect([calls.length, live.data, live.state]).toEqual([2, 'second', 'ready']);
});

test('a reply to earlier arguments is never shown', async () => {
  const { name, calls, live } = await start();
  name.value = 'b';
  name.value = 'c';
  calls[0].resolve('for a');
  await settle();
  expect([live.data, live.state, calls.map(({ args }) => args)]).toEqual([undefined, 'loading', ['a', 'c']]);
  calls[1].resolve('for c');
  await settle();
  name.value = undefined;
  await settle();
  expect([live.data, live.state, calls.length]).toEqual([undefined, 'idle', 2]);
});

test('data outlasts a stop and a failure, and a reconnect reloads', async () => {
  const { calls, live } = await start();
  calls[0].resolve('kept');
  await settle();
  connection.state = 'stopped';
  await settle();
  expect([live.data, live.state]).toEqual(['kept', 'stopped']);
  connection.state = 'open';
  await settle();
  calls[1].reject('broken');
  await settle();
  expect([live.data, live.state, live.error]).toEqual(['kept', 'failed', 'broken']);
});

test('a hidden tab waits until it is shown, and a view that is gone loads nothing', async () => {
  const { calls, scope } = await start();
  calls[0].resolve('first');
  Object.assign(document, { hidden: true });
  announce('configs');
  await vi.advanceTimersByTimeAsync(2000);
  expect(calls).toHaveLength(1);
  Object.assign(document, { hidden: false }).dispatchEvent(new Event('visibilitychange'));
  await settle();
  calls[1].resolve('second');
  announce('configs');
  scope.stop();
  await vi.advanceTimersByTimeAsync(2000);
  expect(calls).toHaveLength(2);
});
