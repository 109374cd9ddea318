import fc from 'fast-check';
import { expect, test } from 'vitest';
import { callsOf, configClient } from '../client/support.ts';
import { author, eventually, keyNamed, lastingPorts, temporaryFolder } from '../support/server.ts';
import { deskServer, teamServer } from './support.ts';

const dataIds = ['one.properties', 'two.properties'];
const step = fc.record({
  action: fc.constantFrom(
    'publish',
    'publish',
    'publish',
    'delete',
    'override',
    'override',
    'clear',
    'cut',
    'mend',
    'restart',
  ),
  dataId: fc.constantFrom(...dataIds),
  name: fc.constantFrom('a', 'b'),
});

test.each([1, 2, 3])('every listener ends on the override laid over the team’s latest text (seed %i)', async (seed) => {
  const team = await teamServer({ grpc: seed !== 3 });
  const options = { dataDir: await temporaryFolder(), follow: team.relay.address, ...(await lastingPorts()) };
  let desk = await deskServer(options);
  const apps = (['http', 'grpc'] as const).map((protocol) =>
    configClient({ serverAddr: desk.server.address, protocol, configRetryTime: 50 }),
  );
  const heard = dataIds.map((dataId) => apps.map((app) => callsOf(app, dataId)));
  const theirs = new Map<string, Record<string, string>>();
  const mine = new Map<string, Record<string, string>>();
  const spell = (values: object) =>
    Object.entries(values)
      .map(([name, value]) => `${name}=${value}\n`)
      .join('');
  const sorted = (text?: string | null) => (text ?? '').split('\n').sort();

  for (const [index, { action, dataId, name }] of fc.sample(step, { seed, numRuns: 40 }).entries()) {
    const key = keyNamed(dataId);
    if (action === 'publish') {
      theirs.set(dataId, { a: `a${index}`, b: `b${index}`, c: `c${index}` });
      await team.publish(dataId, spell(theirs.get(dataId)!));
    } else if (action === 'delete') {
      theirs.delete(dataId);
      await team.server.core.configs.remove(key, author);
    } else if (action === 'override') {
      await desk.api.follow.set.mutate({ key, values: [{ key: name, value: `mine${index}` }] }).then(
        () => mine.set(dataId, { ...mine.get(dataId), [name]: `mine${index}` }),
        (error) => expect(error.message).toMatch(/The team has no|Nothing is recorded/),
      );
    } else if (action === 'clear') {
      if (mine.delete(dataId)) await desk.api.follow.clear.mutate({ selections: [{ key }] });
    } else if (action === 'restart') {
      await desk.server.close();
      desk = await deskServer(options);
    } else team.relay.set(action === 'cut' ? 'cut' : 'open');
    // Whatever the link does, an overridden key never shows the team's value.
    for (const [id, values] of mine)
      expect(sorted(String(await desk.value(id)))).toEqual(expect.arrayContaining(sorted(spell(values))));
  }

  team.relay.set('open');
  await eventually(() => {
    for (const [index, dataId] of dataIds.entries()) {
      const expected = sorted(spell({ ...theirs.get(dataId), ...mine.get(dataId) }));
      for (const calls of heard[index]!) expect(sorted(calls.at(-1))).toEqual(expected);
    }
  });
});
