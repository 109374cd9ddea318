import fc from 'fast-check';
import { expect, test } from 'vitest';
import { releaseIn } from '../../server/model/config.ts';
import { grayTargetFor } from '../../server/model/gray-target.ts';
import { conflictPolicies, releaseId } from '../../server/model/transfer.ts';
import { previewImport } from '../../server/transfer/import.ts';
import { author, testServer } from '../support/server.ts';

const beta = (ip: string) => grayTargetFor({ kind: 'ip', values: [ip] });
const keys = {
  namespace: fc.constantFrom('public', 'dev', 'new'),
  group: fc.constant('G'),
  dataId: fc.constantFrom('a', 'b'),
};
const content = fc.constantFrom('1', '2');
const config = fc.oneof(
  fc.record({ ...keys, content, details: fc.record({ description: fc.constantFrom(undefined, '', 'x', 'y') }) }),
  fc.record({ ...keys, content, gray: fc.constantFrom(beta('10.0.0.1'), beta('10.0.0.2')) }),
);
const configs = fc.uniqueArray(config, { selector: releaseId, maxLength: 8 });

test('an import changes exactly what its preview says, and its undo takes all of that back', async () => {
  const { core } = await testServer();
  /** Each release, by its id. */
  const snapshot = (): Record<string, unknown> =>
    Object.fromEntries(
      core.configs
        .list()
        .flatMap((one) => [
          ...(one.formal ? [[releaseId(one), [one.formal.md5, one.details.description ?? '']]] : []),
          ...one.grays.map((gray) => [releaseId({ ...one, gray }), [gray.md5, gray.rule]]),
        ]),
    );
  const namespaceIds = () =>
    core.namespaces
      .list()
      .map(({ id }) => id)
      .sort();
  const seen = new Set<string>();

  await fc.assert(
    fc.asyncProperty(configs, configs, fc.constantFrom(...conflictPolicies), async (held, imported, policy) => {
      await core.configs.edit(author, (editor) => {
        for (const old of core.configs.list()) editor.remove(old);
        for (const one of held) if (one.namespace !== 'new') editor.publish(one);
      });
      const [before, namespacesBefore] = [snapshot(), namespaceIds()];
      const items = imported.map((one) => ({ path: releaseId(one), config: one }));
      const { rows, planId, blocked, newNamespaces } = await previewImport(
        core,
        { items, namespaces: [], notes: [] },
        { policy },
        author,
      );
      expect([snapshot(), namespaceIds(), planId === undefined]).toEqual([before, namespacesBefore, blocked]);
      if (planId === undefined) return;

      const { undo } = await core.plans.confirm(planId);
      const after = snapshot();
      const made = Object.keys({ ...before, ...after })
        .filter((id) => JSON.stringify(before[id]) !== JSON.stringify(after[id]))
        .map((id) => [id, id in before ? 'update' : 'create']);
      const shown = rows.filter(({ outcome }) => outcome === 'create' || outcome === 'update');
      expect(made.sort()).toEqual(shown.map(({ path, outcome }) => [path, outcome]).sort());
      expect(namespaceIds()).toEqual([...namespacesBefore, ...newNamespaces.map(({ id }) => id)].sort());
      imported.forEach((one, index) => {
        seen.add(rows[index]!.outcome);
        if (rows[index]!.outcome === 'skip') return;
        const stored = core.configs.get(one)!;
        expect(core.configs.text(releaseIn(stored, 'gray' in one ? one.gray : undefined)!)).toBe(one.content);
        if ('details' in one && one.details.description !== undefined)
          expect(stored.details.description ?? '').toBe(one.details.description);
      });

      await core.plans.undo(undo);
      expect([snapshot(), namespaceIds()]).toEqual([before, namespacesBefore]);
    }),
    { seed: 15, numRuns: 150 },
  );
  expect([...seen].sort()).toEqual(['create', 'skip', 'unchanged', 'update']);
});
