/** Imports into this server's own store. */
import type { Configs } from '../core/configs/configs.ts';
import type { ConfigEditor } from '../core/configs/editor.ts';
import type { EditOptions } from '../core/configs/edits.ts';
import type { Namespaces } from '../core/configs/namespaces.ts';
import type { Core } from '../core/index.ts';
import { defaultNamespace, keyOf, type ConfigKey } from '../model/config-key.ts';
import { releaseIn, type Author } from '../model/config.ts';
import { say } from '../model/messages/message.ts';
import type {
  ImportContents,
  ImportItem,
  ImportPlan,
  ImportReport,
  PortableConfig,
  PortableNamespace,
} from '../model/transfer.ts';
import { inSlices } from '../runtime/slices.ts';
import { planImport, type ExistingConfig, type ImportRules } from './plan.ts';

/** What else is written with the configs, and taken back with them. */
export type ImportHooks = Pick<EditOptions, 'onConfirm' | 'onUndo'>;

/** Saves nothing. Unless the import is blocked, `core.plans.confirm(planId)` then writes exactly what it shows. */
export async function previewImport(
  core: Core,
  contents: ImportContents,
  rules: ImportRules,
  author: Author,
  hooks: ImportHooks = {},
): Promise<ImportReport & { planId?: string }> {
  const { keys, edit, options } = prepare(core, contents, rules, author);
  const { id, result } = await core.edits.preview(keys, edit, withHooks(options, hooks));
  if (!result.blocked) return { ...result, planId: id };
  core.plans.drop(id);
  return result;
}

/** Imports at once, as one write that `core.plans.undo(undo)` takes back. A blocked import writes nothing. */
export function importNow(
  core: Core,
  contents: ImportContents,
  rules: ImportRules,
  author: Author,
): Promise<ImportReport & { undo: string }> {
  const { keys, edit, options } = prepare(core, contents, rules, author);
  return core.edits.edit(keys, edit, options);
}

/** For a protocol's client, which has no preview and no undo. */
export function applyImport(
  configs: Configs,
  items: readonly ImportItem[],
  rules: ImportRules,
  author: Author,
): Promise<ImportPlan> {
  return configs.editInSlices(author, (editor) => publishItems(editor, items, rules));
}

function prepare(
  { namespaces }: Core,
  { items, namespaces: listed, notes }: ImportContents,
  rules: ImportRules,
  author: Author,
): { keys: ConfigKey[]; edit: (editor: ConfigEditor) => Promise<ImportReport>; options: EditOptions } {
  const created: PortableNamespace[] = [];
  const options = { author, ...namespaceHooks(namespaces, created) };
  const edit = async (editor: ConfigEditor): Promise<ImportReport> => {
    const plan = await publishItems(editor, items, rules, ({ rows }) => {
      const used = rows.flatMap(({ outcome, namespace }) => (outcome === 'create' && namespace) || []);
      const wanted = new Map(used.map((id) => [id, { id, name: id, description: '' }]));
      for (const { id, name, description } of listed) wanted.set(id, { id, name, description });
      created.push(...[...wanted.values()].filter(({ id }) => id !== defaultNamespace && !namespaces.get(id)));
      options.onConfirm?.(editor.transaction);
    });
    const names = created.map(({ id, name }) => (id === name ? id : `${id} (${name})`)).join(', ');
    const news = names === '' ? [] : [say('transfer.note.new-namespaces', { names })];
    return { ...plan, newNamespaces: created, notes: [...notes, ...news] };
  };
  return { keys: items.flatMap((item) => ('config' in item ? keyOf(item.config) : [])), edit, options };
}

/** Apart from `prepare`, so that an undo does not keep the imported text in memory. */
function namespaceHooks(namespaces: Namespaces, created: readonly PortableNamespace[]): EditOptions {
  return {
    onConfirm(transaction) {
      for (const { id, name, description } of created) namespaces.ensure(transaction, id, name, description);
    },
    afterUndo: (transaction) => namespaces.removeUnused(transaction, created),
  };
}

function withHooks(options: EditOptions, hooks: ImportHooks): EditOptions {
  return {
    ...options,
    onConfirm(transaction) {
      options.onConfirm?.(transaction);
      hooks.onConfirm?.(transaction);
    },
    onUndo: (transaction) => hooks.onUndo?.(transaction),
  };
}

/** The release that an imported config would replace. */
export function existingIn(
  editor: ConfigEditor,
  imported: ConfigKey & Pick<PortableConfig, 'gray'>,
): ExistingConfig | undefined {
  const config = editor.get(imported);
  const release = releaseIn(config, imported.gray);
  if (!config || !release) return undefined;
  const gray = imported.gray && config.grays.find((one) => one === release);
  return { md5: release.md5, encryptedDataKey: release.encryptedDataKey, details: config.details, gray };
}

export async function publishItems(
  editor: ConfigEditor,
  items: readonly ImportItem[],
  rules: ImportRules,
  beforeWriting?: (plan: ImportPlan) => void,
): Promise<ImportPlan> {
  const { plan, writes } = await planImport(items, (imported) => existingIn(editor, imported), rules);
  if (!plan.blocked) beforeWriting?.(plan);
  await inSlices(writes, (config) => editor.publish(config));
  return plan;
}
