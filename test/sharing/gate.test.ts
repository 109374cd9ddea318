import { expect, test } from 'vitest';
import { failureWindowMs, Gate, maxFailures } from '../../server/core/access/gate.ts';
import { testServer } from '../support/server.ts';

const address = '192.0.2.2';

async function gateWithAccount() {
  const { core } = await testServer();
  const clock = { now: 0 };
  const { accounts } = core.access;
  const gate = new Gate(accounts, core.access.trusted, core.changes, () => clock.now);
  const password = await accounts.create({ username: 'ana', namespaces: ['team'], writable: false });
  const outcome = (given: string, from = address) => {
    try {
      return gate.authenticate(from, { username: 'ana', password: given }).username;
    } catch (error: any) {
      return error.code;
    }
  };
  return { gate, accounts, clock, password, outcome };
}

test('after ten guesses even the right password waits for the minute to end', async () => {
  const { clock, password, outcome } = await gateWithAccount();
  for (let guess = 0; guess < maxFailures; guess++) expect(outcome(`guess ${guess}`)).toBe('denied');
  clock.now = failureWindowMs - 1;
  expect(outcome(password)).toBe('throttled');
  clock.now++;
  expect(outcome(password)).toBe('ana');
});

test('an app that repeats a stale password is throttled alone', async () => {
  const { password, outcome } = await gateWithAccount();
  const outcomes = Array.from({ length: maxFailures + 1 }, () => outcome('stale'));
  expect(outcomes.slice(-2)).toEqual(['denied', 'throttled']);
  expect(outcome(password)).toBe('ana');
});

test('an app that already works is not locked out by guesses from its address', async () => {
  const { password, outcome } = await gateWithAccount();
  outcome(password);
  for (let guess = 0; guess <= maxFailures; guess++) outcome(`guess ${guess}`);
  expect(outcome(password)).toBe('ana');
});

test('what is kept about refused addresses is bounded', async () => {
  const { gate, outcome } = await gateWithAccount();
  for (let number = 0; number < 3000; number++) outcome('wrong', `2001:db8::${number}`);
  expect(gate.turnedAway()).toHaveLength(1000);
});

test('a changed account keeps its password and loses its old rights at once', async () => {
  const { gate, accounts, password } = await gateWithAccount();
  const before = gate.authenticate(address, { username: 'ana', password });
  expect(await accounts.put({ username: 'ana', namespaces: [''], writable: false })).toBeUndefined();
  const after = gate.authenticate(address, { username: 'ana', password });
  expect([before.covers('team'), after.covers('team'), after.covers('public')]).toEqual([false, false, true]);
});

test.each([
  [{ username: 'ana' }, 'already'],
  [{ username: 'a b' }, 'A user name is'],
  [{ namespaces: [] }, 'Choose 1 to'],
])('the account %j is refused', async (fields, words) => {
  const { accounts } = await gateWithAccount();
  await expect(accounts.create({ username: 'bo', namespaces: ['a'], writable: false, ...fields })).rejects.toThrow(
    words,
  );
});
