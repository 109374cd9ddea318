const waiting: (() => void)[] = [];

/**
 * Runs `write` once the event loop has read all that has arrived. Under load, small replies cost less when they are
 * written back to back than when each is written between two requests. `write` must not throw.
 */
export function atEndOfTurn(write: () => void): void {
  if (waiting.push(write) === 1) setImmediate(writeAll);
}

function writeAll(): void {
  for (const write of waiting.splice(0)) write();
}
