import { EventEmitter } from 'node:events';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { streamChanges } from '../../server/console/events.ts';
import { Changes } from '../../server/core/changes.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function stream() {
  const changes = new Changes();
  const sent: string[][] = [];
  const socket = Object.assign(new EventEmitter(), {
    bufferedAmount: 0,
    send: (text: string) => sent.push(JSON.parse(text).topics),
  });
  streamChanges(changes, socket as any);
  sent.length = 0;
  return { changes, sent, socket };
}

test('a storm of changes becomes ten events a second, and its last change is not lost', () => {
  const { changes, sent } = stream();
  for (let ms = 0; ms < 999; ms++) {
    changes.mark('clients');
    vi.advanceTimersByTime(1);
  }
  expect(sent).toHaveLength(10);
  changes.mark('configs');
  vi.runAllTimers();
  expect(sent.slice(10)).toEqual([['clients', 'configs']]);
});

test('a tab that does not read is sent nothing until it does, and a closed one leaves no timer', () => {
  const { changes, sent, socket } = stream();
  socket.bufferedAmount = 1;
  changes.mark('configs');
  vi.advanceTimersByTime(1000);
  expect(sent).toEqual([]);
  socket.bufferedAmount = 0;
  vi.advanceTimersByTime(100);
  expect(sent).toEqual([['configs']]);
  socket.emit('close');
  changes.mark('configs');
  expect(vi.getTimerCount()).toBe(0);
});
