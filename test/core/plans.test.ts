import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { removeWithDraft } from '../../server/core/configs/copy.ts';
import { fingerprintConfig } from '../../server/core/configs/config-state.ts';
import { actionOf, type Medium } from '../../server/core/plans/plan.ts';
import { Plans } from '../../server/core/plans/plans.ts';
import { grayTargetFor } from '../../server/model/gray-target.ts';
import { wordsOf } from '../../server/model/messages/message.ts';
import { openCore } from '../support/core.ts';
import { author, keyNamed, md5 } from '../support/server.ts';

/** Like a folder: each write stands alone, and text is stored trimmed. */
function folder(initial: Record<string, string>) {
  const files = new Map(Object.entries(initial));
  const hooks = { beforeWrite: (_name: string) => {} };
  const medium: Medium<string, string> = {
    kind: 'files',
    atomic: false,
    name: (name) => name,
    fingerprint: (text) => `=${text}`,
    open: (use) =>
      use({
        read: (name) => files.get(name),
        write({ target, wanted }) {
          hooks.beforeWrite(target);
          if (wanted === undefined) files.delete(target);
          else files.set(target, wanted.trim());
          return files.get(target);
        },
      }),
  };
  const planOf = (wanted: Record<string, string | undefined>) =>
    Object.entries(wanted).map(([target, text]) => ({ target, seen: files.get(target), wanted: text }));
  return { files, hooks, medium, planOf, plans: new Plans(), all: () => Object.fromEntries(files) };
}

describe('a plan', () => {
  test('is applied once, and undone once from the state as it was stored', async () => {
    const { medium, planOf, plans, all } = folder({ a: '1', b: '1', c: '1' });
    const plan = planOf({ a: '2 ', b: undefined, c: '1', d: '2' });
    expect(plan.map((step) => actionOf(medium, step))).toEqual(['update', 'delete', 'none', 'create']);
    const id = plans.hold(medium, plan);
    await expect(plans.undo(id)).rejects.toMatchObject({ code: 'not-found' });
    const confirmed = plans.confirm(id);
    await expect(plans.confirm(id)).rejects.toMatchObject({ code: 'not-found' });
    const { undo } = await confirmed;
    expect(all()).toEqual({ a: '2', c: '1', d: '2' });
    await plans.undo(undo);
    expect(all()).toEqual({ a: '1', b: '1', c: '1' });
    await expect(plans.undo(undo)).rejects.toMatchObject({ code: 'not-found' });
  });

  test('is refused whole, naming the targets that have moved on', async () => {
    const { files, medium, planOf, plans } = folder({});
    const id = plans.hold(medium, planOf({ a: '1', b: '1', c: '1', d: '1', e: '1' }));
    for (const name of 'bcde') files.set(name, 'theirs');
    const error = await plans.confirm(id).catch((error) => error);
    expect(error).toMatchObject({ code: 'conflict', targets: ['b', 'c', 'd', 'e'] });
    expect(error.message).toBe(
      'b, c, d and 1 more were changed since you looked, so nothing was written. Review them again.',
    );
    expect(wordsOf(error.reason, 'zh-CN')).toContain('b、c、d');
    expect(files.has('a')).toBe(false);
  });

  test('stops at a target that changes while it is written, and offers to undo the part before', async () => {
    const { files, hooks, medium, planOf, plans, all } = folder({ a: '1', b: '1' });
    hooks.beforeWrite = () => void files.set('b', 'theirs');
    const error = await plans.apply(medium, planOf({ a: '2', b: '2' })).catch((error) => error);
    expect([error.code, error.message]).toEqual([
      'conflict',
      'Only 1 of 2 changes were made: b was changed meanwhile.',
    ]);
    await plans.undo(error.facts.undo);
    expect(all()).toEqual({ a: '1', b: 'theirs' });
  });

  test('whose undo failed halfway undoes the rest at the next try', async () => {
    const { hooks, medium, planOf, plans, all } = folder({ a: '1', b: '1' });
    const { undo } = await plans.apply(medium, planOf({ a: '2', b: '2' }));
    hooks.beforeWrite = (name) => {
      if (name === 'a') throw new Error('no');
    };
    await expect(plans.undo(undo)).rejects.toThrow('Only 1 of 2');
    hooks.beforeWrite = () => {};
    await plans.undo(undo);
    expect(all()).toEqual({ a: '1', b: '1' });
  });

  test('is kept among the last ten of its own kind and purpose', async () => {
    const { medium, plans } = folder({});
    const other = plans.hold({ ...medium, kind: 'other' }, []);
    const undo = plans.offerUndo(medium, []);
    const ids = Array.from({ length: 11 }, () => plans.hold(medium, []));
    await expect(plans.confirm(ids[0]!)).rejects.toMatchObject({ code: 'not-found' });
    await Promise.all([plans.confirm(ids[1]!), plans.confirm(other), plans.undo(undo)]);
  });
});

describe('a plan for configs', () => {
  const key = keyNamed('a');
  const gray = grayTargetFor({ kind: 'tag', tag: 't' });
  const changes: Record<string, (editor: any, key: any, text: string) => unknown> = {
    content: (editor, key, content) => editor.publish({ ...key, content }),
    details: (editor, key, description) => editor.publish({ ...key, content: 'old', details: { description } }),
    gray: (editor, key, content) => editor.publish({ ...key, content, gray }),
    // As in the console, a draft never equals its release.
    draft: (editor, key, text) => editor.get(key)?.formal?.md5 === md5(text) || editor.saveDraft(key, text, ''),
    remove: (editor, key) => removeWithDraft(editor, key),
  };

  test.each(Object.keys(changes))(
    'is refused after a change of kind %s, and so are a held fingerprint and an undo',
    async (kind) => {
      const { core, configs, publish } = await openCore();
      await publish('a', 'older');
      await core.drafts.save(key, { content: 'old', baseMd5: '' });
      const { undo } = await core.edits.edit([key], (editor) => editor.publish({ ...key, content: 'old' }));
      const replace = (editor: any) => (changes.content!(editor, key, 'mine'), editor.saveDraft(key, 'mine too', ''));
      const seen = [{ ...key, fingerprint: core.edits.fingerprint(key) }];
      const { id } = await core.edits.preview([key], replace, { seen });

      await configs.edit(author, (editor) => changes[kind]!(editor, key, 'theirs'));
      const theirs = configs.get(key);
      const refusal = { code: 'conflict', targets: [key] };
      await expect(core.plans.confirm(id)).rejects.toMatchObject(refusal);
      await expect(core.edits.edit([key], replace, { seen })).rejects.toMatchObject(refusal);
      await expect(core.plans.undo(undo)).rejects.toMatchObject(refusal);
      expect(configs.get(key)).toBe(theirs);
    },
  );

  test('sees a draft that is still pending, and leaves alone one that it does not replace', async () => {
    const { core, publish, contents } = await openCore();
    await publish('a', 'old');
    const { undo } = await core.edits.edit([key], (editor) => editor.publish({ ...key, content: 'new' }));
    await core.drafts.save(key, { content: 'saved', baseMd5: '' });
    const saved = core.edits.fingerprint(key);
    await core.drafts.save(key, { content: 'pending', baseMd5: '' });
    const pending = core.edits.fingerprint(key);
    await core.drafts.flush();
    expect([pending === saved, core.edits.fingerprint(key)]).toEqual([false, pending]);
    await core.plans.undo(undo);
    expect([contents(), core.drafts.get(key)?.text()]).toEqual([{ a: 'old' }, 'pending']);
  });

  test('writes nothing for its preview, then what the edit would, and its undo puts everything back', async () => {
    const { core, configs } = await openCore();
    const steps = fc.array(
      fc.tuple(fc.constantFrom(...Object.keys(changes)), fc.nat(2), fc.constantFrom('old', 'x', 'y')),
      { maxLength: 8 },
    );
    let round = 0;
    const check = async (before: [string, number, string][], planned: [string, number, string][]) => {
      const [keys, twins] = [0, 1].map(() => [0, 1, 2].map(() => keyNamed(`c${round++}`)));
      const run = (list: typeof before, on: typeof keys) => (editor: any) =>
        list.forEach(([kind, at, text]) => changes[kind]!(editor, on![at], text));
      const prints = (of = keys!) => of.map((each) => core.edits.fingerprint(each));
      for (const edit of [run(before, keys), run([...before, ...planned], twins)]) await configs.edit(author, edit);

      const start = prints();
      const { id, plan } = await core.edits.preview(keys!, run(planned, keys));
      expect(prints()).toEqual(start);
      const { undo } = await core.plans.confirm(id);
      expect(prints()).toEqual(prints(twins));
      expect(plan.map(({ target }) => target.dataId)).toEqual(
        keys!.filter((_, at) => prints()[at] !== start[at]).map(({ dataId }) => dataId),
      );
      for (const { target, wanted } of plan)
        expect(core.edits.fingerprint(target)).toBe(wanted ? fingerprintConfig(wanted) : '');
      await core.plans.undo(undo);
      expect(prints()).toEqual(start);
    };
    await fc.assert(fc.asyncProperty(steps, steps, check), { seed: 15, numRuns: 300 });
  });
});
