/** For every kind of change to configs: what the page's queries showed is the whole difference made, and Undo takes it back. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keyId, type ConfigKey } from '../../server/model/config-key.ts';
import { grayTargetFor } from '../../server/model/gray-target.ts';
import { author, keyNamed } from '../support/server.ts';
import { consoleServer } from './test-server.ts';

type Started = Awaited<ReturnType<typeof consoleServer>>;
interface State {
  formal?: string;
  description?: string;
  draft?: string;
  grays: Record<string, string>;
}
interface Scene {
  api: Started['api'];
  key: ConfigKey;
  /** Every key of the first namespace. */
  keys: ConfigKey[];
  otherNamespace: string;
  pick: number;
  /** The state that the preview promises, to fill in. It starts as the present one. */
  shown: (key: ConfigKey) => State;
}
type Confirm = () => Promise<{ undo: string }>;

const tagged = (tag: string) => ({ kind: 'tag', tag }) as const;
const gone = { formal: undefined, description: undefined, draft: undefined, grays: {} };

/** A formal publish ends a draft of the same text. */
function showPublished(state: State, formal: string, description = state.description) {
  Object.assign(state, { formal, description, draft: state.draft === formal ? undefined : state.draft });
}

async function pickGray({ api, key, pick }: Scene) {
  const grays = await api.gray.list.query(key);
  return grays[pick % grays.length];
}

const remove = (keepDrafts: boolean) => async (scene: Scene) => {
  const { api, keys, shown } = scene;
  const { configs, seen } = await api.configs.previewRemove.query({ keys });
  for (const config of configs) {
    const { draft, formal, grays } = shown(config);
    expect(config).toMatchObject({ draft: draft !== undefined, published: !!formal || Object.keys(grays).length > 0 });
    Object.assign(shown(config), gone, keepDrafts && { draft });
  }
  return () => api.configs.removeAll.mutate({ keys, keepDrafts, seen });
};

const copy = (move: boolean, onConflict: 'skip' | 'overwrite') => async (scene: Scene) => {
  const { api, keys, shown, otherNamespace: namespace } = scene;
  const request = { keys, to: { namespace }, move };
  const { count, taken, fingerprints } = await api.configs.previewCopy.query(request);
  const sources = keys.filter((key) => shown(key).formal ?? (move && fingerprints[2 * keys.indexOf(key)]));
  expect(sources).toHaveLength(count);
  for (const from of sources) {
    if (onConflict === 'skip' && taken.some(({ dataId }) => dataId === from.dataId)) continue;
    const [source, target] = [shown(from), shown({ ...from, namespace })];
    if (!move) showPublished(target, source.formal!, source.description);
    else {
      // A draft at the destination stays, unless the move brings its own.
      Object.assign(target, source, { draft: source.draft ?? target.draft });
      Object.assign(source, gone);
    }
  }
  return () => api.configs.copy.mutate({ ...request, onConflict, fingerprints });
};

/** Each draws its preview into `shown`, and returns the confirmation; or nothing, if the page would not offer it. */
const kinds: Record<string, (scene: Scene) => Promise<Confirm | undefined>> = {
  async publish({ api, key, shown }) {
    const { seen, draft, texts } = await api.configs.open.query({ ...key, have: [] });
    const content = draft ? texts[draft.md5]! : 'typed';
    showPublished(shown(key), content);
    return () => api.configs.publish.mutate({ ...key, content, seen });
  },
  async details({ api, key, shown }) {
    const { seen, formal } = await api.configs.open.query({ ...key, have: [] });
    if (!formal) return;
    shown(key).description = 'described';
    return () => api.configs.describe.mutate({ ...key, details: { description: 'described' }, seen });
  },
  delete: remove(false),
  'delete that keeps drafts': remove(true),
  'clone that skips': copy(false, 'skip'),
  'clone that overwrites': copy(false, 'overwrite'),
  'move that skips': copy(true, 'skip'),
  'move that overwrites': copy(true, 'overwrite'),
  async 'gray publish'({ api, key, shown }) {
    const { seen } = await api.configs.open.query({ ...key, have: [] });
    shown(key).grays.tag_a = 'typed';
    return () => api.gray.publish.mutate({ ...key, content: 'typed', audience: tagged('a'), seen });
  },
  async promote(scene) {
    const { api, key, shown } = scene;
    const { name } = (await pickGray(scene)) ?? {};
    if (!name) return;
    const { content, formal, overtaken, seen } = await api.gray.get.query({ ...key, name });
    expect(formal).toBe(shown(key).formal ?? '');
    showPublished(shown(key), content);
    Reflect.deleteProperty(shown(key).grays, name);
    return () => api.gray.promote.mutate({ ...key, name, dropNewer: overtaken, seen });
  },
  async retarget(scene) {
    const { api, key, shown } = scene;
    const { name, seen } = (await pickGray(scene)) ?? {};
    if (!name) return;
    const { [name]: content, ...others } = shown(key).grays;
    shown(key).grays = { ...others, tag_b: content! };
    return () => api.gray.retarget.mutate({ ...key, name, audience: tagged('b'), seen });
  },
  async stop(scene) {
    const { api, key, shown } = scene;
    const { name, seen } = (await pickGray(scene)) ?? {};
    if (!name) return;
    Reflect.deleteProperty(shown(key).grays, name);
    return () => api.gray.stop.mutate({ ...key, name, seen });
  },
  async rollback({ api, key, pick, shown }) {
    const { versions, seen } = await api.history.list.query({ ...key, limit: 100 });
    const { id } = versions[pick % versions.length] ?? {};
    if (id === undefined) return;
    const { content, details, gray } = await api.history.version.query({ ...key, id });
    if (gray) shown(key).grays[gray.name] = content;
    else showPublished(shown(key), content, details.description ?? '');
    return () => api.history.restore.mutate({ ...key, id, seen });
  },
  async undelete({ api, key, shown }) {
    if (!(await api.configs.open.query({ ...key, have: [] })).restorable) return;
    const { versions } = await api.history.list.query({ ...key, limit: 1 });
    const { content, details, gray } = await api.history.version.query({ ...key, id: versions[0]!.id });
    if (gray) shown(key).grays[gray.name] = content;
    else showPublished(shown(key), content, details.description ?? '');
    return () => api.history.undelete.mutate({ keys: [key] });
  },
  async 'namespace removal'({ api, key: { namespace: id }, shown }) {
    const { configs, seen } = await api.namespaces.previewRemove.query({ id });
    for (const config of configs) Object.assign(shown(config), gone);
    return () => api.namespaces.remove.mutate({ id, seen });
  },
};

const step = fc.record({
  action: fc.constantFrom('publish', 'publish', 'gray a', 'gray b', 'draft', 'delete'),
  place: fc.constantFrom(0, 0, 1, 2, 3),
  text: fc.constantFrom('one', 'two', '\uFEFF三\r\n'),
  description: fc.constantFrom('', 'about'),
});

test.for(Object.keys(kinds))('%s: the preview is the difference made', async (kind) => {
  const { api, server } = await consoleServer();
  const { configs, namespaces } = server.core;
  let runs = 0;
  let changed = 0;

  const property = fc.asyncProperty(fc.array(step, { maxLength: 14, size: 'max' }), fc.nat(), async (steps, pick) => {
    const ids = [`first${++runs}`, `second${runs}`] as const;
    const places = ids.flatMap((id) => ['a', 'b'].map((dataId) => keyNamed(dataId, id)));
    await namespaces.create({ id: ids[0], name: ids[0], description: '' });
    await configs.edit(author, (editor) => {
      for (const { action, place, text, description } of steps) {
        const key = places[place]!;
        if (action === 'delete') editor.remove(key);
        else if (action === 'publish') editor.publish({ ...key, content: text, details: { description } });
        else if (action !== 'draft')
          editor.publish({ ...key, content: text, gray: grayTargetFor(tagged(action.at(-1)!)) });
        else editor.saveDraft(key, text, '');
      }
    });
    const snapshot = () =>
      new Map(
        places.map((key): [string, State] => {
          const config = configs.get(key);
          const state = {
            formal: config?.formal && configs.text(config.formal),
            description: config?.details.description ?? '',
            draft: config?.draft && configs.text(config.draft),
            grays: Object.fromEntries(config?.grays.map((gray) => [gray.name, configs.text(gray)]) ?? []),
          };
          return [keyId(key), state];
        }),
      );
    // Only a formal release shows a description, and a draft that equals it is none.
    const visible = (states: Map<string, State>) =>
      [...states.values()].map(({ formal, description, draft, grays }) => ({
        formal,
        grays,
        description: formal && description,
        draft: draft === formal ? undefined : draft,
      }));

    const [before, promised] = [snapshot(), snapshot()];
    const shown = (key: ConfigKey) => promised.get(keyId(key))!;
    const scene = { api, key: places[0]!, keys: places.slice(0, 2), otherNamespace: ids[1], pick, shown };
    const confirm = await kinds[kind]!(scene);
    expect(snapshot()).toEqual(before);
    if (!confirm) return;
    const { undo } = await confirm();
    expect(visible(snapshot())).toEqual(visible(promised));
    if (JSON.stringify(visible(promised)) !== JSON.stringify(visible(before))) changed++;
    await api.configs.undo.mutate({ undo });
    expect(visible(snapshot())).toEqual(visible(before));
    expect(namespaces.get(ids[0])).toBeDefined();
  });
  await fc.assert(property, { seed: 15, numRuns: kind === 'undelete' ? 80 : 25 });
  expect(changed, 'runs that changed something').toBeGreaterThan(2);
});
