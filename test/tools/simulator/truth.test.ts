/**
 * Simulated clients know what they really hold. Random publishes, faults, pauses, kills and switches run against a
 * real server on a controlled clock, and after each step every page and finding is held against that truth.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { FaultEffect } from '../../../server/core/faults/faults.ts';
import { Doctor } from '../../../server/tools/doctor/doctor.ts';
import { listHoldings } from '../../../server/tools/inspect/client-holdings.ts';
import { listClients } from '../../../server/tools/inspect/client-list.ts';
import { describePush } from '../../../server/tools/inspect/push-views.ts';
import { reachOf } from '../../../server/tools/inspect/reach.ts';
import { Fleet } from '../../../server/tools/simulator/fleet.ts';
import { parsePlan } from '../../../server/tools/simulator/plan.ts';
import { author, keyNamed, md5, testServer } from '../../support/server.ts';

const key = keyNamed('app');
const all = { text: '', page: 0 };
const ids = ['http-1', 'http-2', 'grpc-1', 'grpc-2'];
const tickMs = 500;
/** Time enough for a running client to retry, reconnect and catch up. */
const settledMs = 12_000;
const pollIntervalMs = 20_000;

const faults = {
  error: { kind: 'status', status: 500 },
  forbidden: { kind: 'status', status: 403 },
  blink: { kind: 'delay', ms: 1 },
  lag: { kind: 'delay', ms: 20_000 },
  stall: { kind: 'delay', ms: 90_000 },
  drop: { kind: 'drop-pushes' },
  reset: { kind: 'reset' },
  block: { kind: 'block-grpc' },
} satisfies Record<string, FaultEffect>;
type Trouble = keyof typeof faults | 'ConfigListen' | 'ConfigQuery';

type Step =
  | ['publish', string]
  | ['inject', Trouble]
  | ['end']
  | ['stop-push', boolean]
  | ['fixed-polling', boolean]
  | ['pause' | 'resume' | 'kill' | 'restart', string]
  | ['wait', number];

async function play(steps: Step[]) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance'] });
  const server = await testServer();
  const { core } = server;
  let activity = 0;
  const fleet = new Fleet({ onChange: () => activity++ });
  core.changes.subscribe(() => activity++);
  onTestFinished(async () => {
    await fleet.remove('all');
    vi.useRealTimers();
  });

  // What the test did, by which it judges each reason.
  let [due, stopped, fixed, lastStepAt] = ['', false, false, Date.now()];
  const troubles = new Set<Trouble>();
  const [hitSinceChange, heldSinceChange] = [new Set<string>(), new Set<string>()];
  const [everCut, everPaused, everKilled] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const isRunning = (id: string) => fleet.detail(id)!.state === 'running';
  const isCut = (id: string) => id.startsWith('grpc') && (troubles.has('reset') || troubles.has('block'));
  const harms = (trouble: Trouble, id: string) => trouble !== 'blink' && (trouble !== 'block' || isCut(id));
  /** These reach a client that sends nothing, or hold a request that it sent earlier. */
  const reachesIdle = (trouble: Trouble) => ['drop', 'block', 'lag', 'stall'].includes(trouble);

  /** Loopback delivers within a turn of the event loop, so after several quiet turns nothing is in flight. */
  async function quiet() {
    for (let idle = 0; idle < 12; idle++) {
      const before = activity;
      await nextTurn();
      if (activity !== before) idle = 0;
    }
    for (const id of troubles.size > 0 ? ids : []) {
      if ([...troubles].some((each) => harms(each, id) && (reachesIdle(each) || isRunning(id)))) hitSinceChange.add(id);
      if (isCut(id)) everCut.add(id);
    }
  }
  async function pass(ms: number) {
    await quiet();
    for (let passed = 0; passed < ms; passed += tickMs) {
      await vi.advanceTimersByTimeAsync(tickMs);
      await quiet();
    }
    // Until no request is left in the shortest delay.
    for (let before = -1; troubles.has('blink') && before !== activity; await quiet()) {
      before = activity;
      await vi.advanceTimersByTimeAsync(1);
    }
  }

  async function act(step: Step) {
    if (step[0] === 'wait') return pass(step[1] * 1000);
    lastStepAt = Date.now();
    if (step[0] === 'publish') {
      if (due !== md5(step[1])) for (const each of [hitSinceChange, heldSinceChange]) each.clear();
      due = md5(step[1]);
      await core.configs.publish({ ...key, content: step[1] }, author);
    } else if (step[0] === 'inject') {
      const [, trouble] = step;
      troubles.add(trouble);
      if (trouble === 'ConfigListen' || trouble === 'ConfigQuery') core.rateLimits.set(trouble, 0);
      else core.faults.add(faults[trouble]);
    } else if (step[0] === 'end') {
      troubles.clear();
      core.faults.clear();
      core.rateLimits.clear();
    } else if (step[0] === 'stop-push') {
      await core.switches.set({ stopPush: (stopped = step[1]) });
    } else if (step[0] === 'fixed-polling') {
      await core.switches.set({ fixedPolling: (fixed = step[1]), pollIntervalMs });
    } else {
      if (step[0] !== 'resume') (step[0] === 'pause' ? everPaused : everKilled).add(step[1]);
      await fleet.control([step[1]], step[0]);
    }
    await pass(0);
  }

  async function contradictions() {
    const found = new Set<string>();
    const claim = (holds: boolean, otherwise: string) => holds || found.add(otherwise);
    const isSettled = Date.now() - lastStepAt >= settledMs;
    const { rows } = listClients(core, { filter: 'all', ...all });
    const { findings } = await server.tools.get(Doctor).examine({ wait: true });
    const lanes = describePush(core, core.pushes.list()[0]!, all).lanes.rows;
    claim(!stopped || reachOf(core, key).reached === 0, 'the publish dialog reaches clients while pushes are stopped');
    claim(
      findings.some(({ kind }) => kind === 'switch-fixedPolling') === fixed,
      'the doctor is wrong about fixed polling',
    );

    for (const id of ids) {
      const { state, values } = fleet.detail(id)!;
      const held = values[0]?.sdkMd5;
      const row = rows.find(({ simulatedId }) => simulatedId === id);
      // A client that is starting holds nothing yet.
      if (held === undefined || !row) continue;
      const [holding] = listHoldings(core, core.clients.get(row.id)!, all).rows;
      const lane = lanes.find(({ clientId }) => clientId === row.id);
      const isSteady = state === 'running' && isSettled;
      const isHarmed = [...troubles].some((trouble) => harms(trouble, id));

      claim(holding?.standing !== 'current' || held === due, `${id} is called up to date, and is not`);
      claim(row.behind === 0 || held !== due, `${id} is called behind, and is not`);
      if (held === due) heldSinceChange.add(id);
      claim(
        !lane || lane.holdup !== undefined || heldSinceChange.has(id),
        `${id} is said to have received what it lacks`,
      );
      claim(!isSteady || isCut(id) || row.listening === 1, `${id} is said not to listen, and does`);
      const isOnTimer = fixed && id.startsWith('http');
      const mayWait = isOnTimer && Date.now() - lastStepAt < settledMs + pollIntervalMs;
      claim(!isSteady || isHarmed || stopped || mayWait || holding?.standing === 'current', `${id} has not caught up`);

      const isStuck = !isSteady;
      const happened: Record<string, boolean> = {
        fault: hitSinceChange.has(id) || (row.listening === 0 && everCut.has(id)),
        'push-stopped': stopped,
        'fixed-polling': isOnTimer,
        left: everKilled.has(id) || everPaused.has(id),
        silent: isStuck || isCut(id),
        'no-poll': isStuck,
        'not-fetched': isStuck,
        'not-reported': isStuck,
        superseded: everKilled.has(id) || everPaused.has(id) || everCut.has(id),
      };
      for (const holdup of [holding?.holdup, lane?.holdup]) {
        claim(holdup === undefined || happened[holdup] === true, `${id} is given the reason ${holdup}`);
      }
      for (const { kind } of findings.filter(({ client }) => client?.id === row.id)) {
        const [, lag, cause = ''] = /^(behind|unconfirmed)-(.*)/.exec(kind) ?? [];
        if (!lag) continue;
        claim(happened[cause === 'not-notified' ? 'no-poll' : cause] === true, `the doctor says ${kind} of ${id}`);
        claim(lag !== 'behind' || cause === 'not-reported' || held !== due, `the doctor calls ${id} behind`);
      }
    }
    return [...found];
  }

  await act(['publish', 'a']);
  for (const protocol of ['http', 'grpc'] as const) {
    fleet.start(parsePlan({ name: protocol, count: 2, protocol, keys: [key], serverAddr: server.address }));
  }
  await act(['wait', 15]);
  for (const [index, step] of steps.entries()) {
    await act(step);
    const story = steps.slice(Math.max(0, index - 12), index + 1).map((each) => each.join(' '));
    expect(await contradictions(), `after step ${index}: ${story.join(', ')}`).toEqual([]);
  }
  return { core, act, behind: () => listClients(core, { filter: 'behind', ...all }).rows };
}

test.for(['error', 'ConfigListen', 'stall'] as const)(
  'clients stay behind because of a long fault: %s',
  async (trouble) => {
    const { core, behind } = await play([
      ['inject', trouble],
      ['wait', 31],
      ['publish', 'b'],
      ['wait', 50],
      ['wait', 50],
      ['publish', 'c'],
      ['wait', 15],
    ]);
    expect(behind()).toHaveLength(ids.length);
    const [latest, first] = core.pushes.list().map((push) => describePush(core, push, all));
    expect(latest!.holdups).toEqual([{ holdup: 'fault', count: ids.length }]);
    expect(first!.lanes.rows.map(({ fetchedMs }) => fetchedMs)).toEqual(ids.map(() => undefined));
  },
);

test.for(['drop', 'stall'] as const)('clients catch up when a fault ends, and stay so: %s', async (trouble) => {
  const { behind } = await play([
    ['inject', trouble],
    ['publish', 'b'],
    ['wait', 1],
    ['end'],
    ['wait', 12],
    ['wait', 80],
  ]);
  expect(behind()).toEqual([]);
});

test('a fault that did no harm takes no blame for a paused client', async () => {
  const { core, behind } = await play([
    ['inject', 'blink'],
    ['pause', 'http-1'],
    ['publish', 'b'],
    ['wait', 15],
  ]);
  expect(behind().map(({ id }) => listHoldings(core, core.clients.get(id)!, all).rows[0]!.holdup)).toEqual([
    'not-fetched',
  ]);
});

test('under fixed polling, HTTP clients wait for the timer, and the waterfall says so', async () => {
  const { core, behind, act } = await play([
    ['fixed-polling', true],
    ['wait', 1],
    ['publish', 'b'],
    ['wait', 1],
  ]);
  const latest = () => describePush(core, core.pushes.list()[0]!, all);
  expect(
    behind()
      .map(({ simulatedId }) => simulatedId)
      .sort(),
  ).toEqual(['http-1', 'http-2']);
  expect(latest().holdups).toEqual([{ holdup: 'fixed-polling', count: 2 }]);

  await act(['wait', 20]);
  expect(behind()).toEqual([]);
  for (const { nickname, onTimer = false, notifiedMs } of latest().lanes.rows)
    expect([onTimer, notifiedMs! > 1000]).toEqual([nickname.startsWith('http'), nickname.startsWith('http')]);

  for (const step of [
    ['publish', 'c'],
    ['fixed-polling', false],
    ['wait', 1],
  ] as Step[])
    await act(step);
  expect(behind()).toEqual([]);
  expect(latest().lanes.rows.filter(({ onTimer }) => onTimer)).toEqual([]);
});

test('the timer of fixed polling names no change while pushes are stopped', async () => {
  const { behind } = await play([
    ['fixed-polling', true],
    ['stop-push', true],
    ['publish', 'b'],
    ['wait', 45],
  ]);
  expect(behind()).toHaveLength(ids.length);
});

const anyStep = fc.oneof(
  { weight: 5, arbitrary: fc.tuple(fc.constant('publish'), fc.constantFrom('a', 'b', 'c')) },
  { weight: 7, arbitrary: fc.tuple(fc.constant('wait'), fc.constantFrom(1, 4, 13, 13, 35, 70)) },
  {
    weight: 3,
    arbitrary: fc.tuple(fc.constant('inject'), fc.constantFrom(...Object.keys(faults), 'ConfigListen', 'ConfigQuery')),
  },
  { weight: 3, arbitrary: fc.constant(['end']) },
  { weight: 1, arbitrary: fc.tuple(fc.constant('stop-push'), fc.constantFrom(true, false, false)) },
  { weight: 2, arbitrary: fc.tuple(fc.constant('fixed-polling'), fc.boolean()) },
  {
    weight: 4,
    arbitrary: fc.tuple(fc.constantFrom('pause', 'resume', 'kill', 'restart', 'restart'), fc.constantFrom(...ids)),
  },
) as fc.Arbitrary<Step>;

const firstSeed = Number(process.env.CONFDESK_SEED ?? 1);
const seeds = Array.from({ length: Number(process.env.CONFDESK_TRUTH_RUNS ?? 5) }, (_, index) => firstSeed + index);

test.for(seeds)('no page or finding contradicts what the clients hold, seed %i', async (seed) => {
  await play(fc.sample(anyStep, { seed, numRuns: 50, unbiased: true }));
});
