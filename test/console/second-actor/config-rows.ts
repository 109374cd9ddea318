import type { ServerOptions } from '../../../server/index.ts';
import { grayTargetFor } from '../../../server/model/gray-target.ts';
import { author, keyNamed, temporaryFolder } from '../../support/server.ts';
import { consoleServer } from '../test-server.ts';
import { undoBy, type Race, type Row, type Rows } from './row.ts';

const key = keyNamed('app.yaml', 'dev');
const target = keyNamed('app.yaml', 'prod');
const tagged = (tag: string) => ({ kind: 'tag', tag }) as const;

/** A config with two versions and a gray release, and the ways in which someone else may change it. */
async function scene(options?: ServerOptions) {
  const { api, server } = await consoleServer(options);
  const { configs, drafts } = server.core;
  const publish = (content: string, more = {}) => configs.publish({ ...key, content, ...more }, author);
  const gray = grayTargetFor(tagged('a'));
  for (const content of ['first', 'second']) await publish(content);
  await publish('gray', { gray });
  const read = () =>
    configs.list().map((config) => ({
      namespace: config.namespace,
      formal: config.formal?.md5,
      description: config.details.description || undefined,
      grays: config.grays.map(({ name, md5 }) => [name, md5]),
      draft: drafts.get(config)?.md5,
    }));
  return {
    api,
    server,
    publish,
    race: { read, meddle: () => publish('theirs'), undo: undoBy(api) },
    theirDraft: () => drafts.save(key, { content: 'their draft', baseMd5: '' }),
    theirGray: () => publish('their gray', { gray }),
    theirDetails: () => publish('second', { details: { description: 'theirs' } }),
    theirTarget: () => publish('theirs', target),
    opened: () => api.configs.open.query({ ...key, have: [] }),
  };
}

/** Unless the row says otherwise, the second actor publishes, and `configs.undo` is the Undo. */
const row =
  (
    preview: (within: Awaited<ReturnType<typeof scene>>) => Promise<Pick<Race, 'confirm'> & Partial<Race>>,
    onDisk = false,
  ): Row =>
  async () => {
    const within = await scene(onDisk ? { dataDir: await temporaryFolder() } : {});
    return { ...within.race, ...(await preview(within)) };
  };

const copy = (move: boolean) =>
  row(async (within) => {
    const request = { keys: [key], to: { namespace: 'prod' }, move };
    const { fingerprints } = await within.api.configs.previewCopy.query(request);
    return {
      confirm: () => within.api.configs.copy.mutate({ ...request, onConflict: 'overwrite', fingerprints }),
      meddle: within.theirTarget,
    };
  });

const erasure = (prepare: (api: Awaited<ReturnType<typeof scene>>['api']) => Promise<Race['confirm']>) =>
  row(async ({ api, server }) => ({
    confirm: await prepare(api),
    read: () => server.core.configs.historyLength(key),
    undo: 'Erasing is for good, as its question says.',
  }));

export const configRows: Rows = {
  'configs.warmUp': 'It only fills the search cache.',
  'configs.undo': 'It is the Undo of the other rows.',
  'configs.saveDraft': row(async ({ api, theirDraft }) => {
    const save = (content: string, seenMd5: string) =>
      api.configs.saveDraft.mutate({ ...key, content, baseMd5: '', seenMd5 });
    return { confirm: () => save('mine', ''), meddle: theirDraft, undo: ({ md5 }) => save('second', md5) };
  }),
  'configs.publish': row(async ({ api, opened }) => {
    const { seen } = await opened();
    return { confirm: () => api.configs.publish.mutate({ ...key, content: 'mine', seen }) };
  }),
  'configs.publish of a new config': row(async ({ api, theirTarget }) => ({
    confirm: () => api.configs.publish.mutate({ ...target, content: 'mine', expectedMd5: '' }),
    meddle: theirTarget,
  })),
  'configs.describe': row(async ({ api, opened, theirDetails }) => {
    const { seen } = await opened();
    return {
      confirm: () => api.configs.describe.mutate({ ...key, details: { description: 'mine' }, seen }),
      meddle: theirDetails,
    };
  }),
  'configs.remove': row(async ({ api }) => {
    const { seen } = await api.configs.previewRemove.query({ keys: [key] });
    return { confirm: () => api.configs.remove.mutate({ ...key, seen }) };
  }),
  'configs.removeAll': row(async ({ api, publish, theirDraft }) => {
    await api.configs.saveDraft.mutate({ ...key, content: 'my draft', baseMd5: '' });
    await publish('other', target);
    const keys = [key, target];
    const { seen } = await api.configs.previewRemove.query({ keys });
    return { confirm: () => api.configs.removeAll.mutate({ keys, seen }), meddle: theirDraft };
  }),
  'configs.copy as a clone': copy(false),
  'configs.copy as a move': copy(true),

  'gray.publish': row(async ({ api, opened, theirGray }) => {
    const { seen } = await opened();
    return {
      confirm: () => api.gray.publish.mutate({ ...key, content: 'mine', audience: tagged('a'), seen }),
      meddle: theirGray,
    };
  }),
  'gray.retarget': row(async ({ api, theirGray }) => {
    const { name, seen } = (await api.gray.list.query(key))[0]!;
    return {
      confirm: () => api.gray.retarget.mutate({ ...key, name, audience: tagged('b'), seen }),
      meddle: theirGray,
    };
  }),
  'gray.promote': row(async ({ api, theirGray }) => {
    const { seen } = await api.gray.get.query({ ...key, name: 'tag_a' });
    return { confirm: () => api.gray.promote.mutate({ ...key, name: 'tag_a', seen }), meddle: theirGray };
  }),
  'gray.stop': row(async ({ api, theirGray }) => {
    const { name, seen } = (await api.gray.list.query(key))[0]!;
    return { confirm: () => api.gray.stop.mutate({ ...key, name, seen }), meddle: theirGray };
  }),

  'history.restore': row(async ({ api }) => {
    const { versions, seen } = await api.history.list.query({ ...key, limit: 10 });
    return { confirm: () => api.history.restore.mutate({ ...key, id: versions.at(-1)!.id, seen }) };
  }),
  'history.undelete': row(async ({ api, server }) => {
    await server.core.configs.remove(key, author);
    return { confirm: () => api.history.undelete.mutate({ keys: [key] }) };
  }),
  'history.erase': erasure(async (api) => {
    const seen = await api.configs.look.query({ keys: [key] });
    return () => api.history.erase.mutate({ keys: [key], seen });
  }),
  'erasure.confirm': erasure(async (api) => {
    const { id } = await api.erasure.preview.query(key);
    return () => api.erasure.confirm.mutate({ id });
  }),

  'namespaces.create': row(async ({ api, server: { core } }) => ({
    confirm: () => api.namespaces.create.mutate({ id: 'new', name: 'mine' }),
    meddle: () => core.namespaces.create({ id: 'new', name: 'theirs', description: '' }),
    read: () => core.namespaces.get('new'),
    undo: 'A new namespace is empty, and is deleted like any other.',
  })),
  'namespaces.update': row(async ({ api, server: { core } }) => {
    const seen = (await api.configs.namespaces.query()).find(({ id }) => id === 'dev')!;
    return {
      confirm: () => api.namespaces.update.mutate({ ...seen, name: 'mine', seen }),
      meddle: () => core.namespaces.update({ ...seen, description: 'theirs' }),
      read: () => core.namespaces.get('dev'),
      undo: 'The form is filled in again instead.',
    };
  }),
  'namespaces.remove': row(async ({ api }) => {
    const { seen } = await api.namespaces.previewRemove.query({ id: 'dev' });
    return { confirm: () => api.namespaces.remove.mutate({ id: 'dev', seen }) };
  }),
  'namespaces.remove when a config is added': row(async ({ api, publish }) => {
    const { seen } = await api.namespaces.previewRemove.query({ id: 'dev' });
    return {
      confirm: () => api.namespaces.remove.mutate({ id: 'dev', seen }),
      meddle: () => publish('theirs', { dataId: 'added' }),
      undo: 'The row above covers its Undo.',
    };
  }),

  'backups.take': 'It adds a file under a new name.',
  'backups.remove': 'A backup never changes, so its name says all that goes.',
  'backups.rescue': 'It writes only into a new or empty folder.',
  'backups.restore': row(async ({ api, publish }) => {
    const { name } = await api.backups.take.mutate();
    await publish('third');
    const { id } = await api.backups.preview.query({ name });
    return { confirm: () => api.backups.restore.mutate({ id }) };
  }, true),

  'doctor.dismiss': 'It hides one finding, and changes nothing that is stored.',
  'doctor.showDismissed': 'It shows findings again, and changes nothing that is stored.',
  'doctor.fix': row(async ({ api, publish }) => {
    const marked = { dataId: 'app.properties' };
    await publish('\uFEFFa=1', marked);
    const { findings } = await api.doctor.examine.query({ wait: true });
    const { id } = findings.find(({ fix }) => fix === 'remove-mark')!;
    return {
      confirm: () => api.doctor.fix.mutate({ id }),
      meddle: () => publish('\uFEFFa=2', marked),
      undo: 'The history has the earlier version.',
    };
  }),

  'transfer.stage': 'It only holds files in memory for a preview.',
  'transfer.unstage': 'It only drops what the same page staged.',
  'transfer.commit': 'The command line imports in one call, by the policy that its flags give.',
  'transfer.confirm': row(async ({ api, theirDetails }) => {
    const { id } = await api.transfer.stage.mutate({
      files: [{ path: 'DEFAULT_GROUP/app.yaml', base64: btoa('a: 1') }],
    });
    const { planId } = await api.transfer.preview.query({ id, namespace: 'dev', policy: 'overwrite' });
    return { confirm: () => api.transfer.confirm.mutate({ planId: planId! }), meddle: theirDetails };
  }),
};
