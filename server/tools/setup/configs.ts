/** The plan for a project's configs, and where it leaves each app. */
import type { Core } from '../../core/index.ts';
import { keyId, keyOf } from '../../model/config-key.ts';
import { explainRow } from '../../model/messages/import-rows.ts';
import { say, type Message } from '../../model/messages/message.ts';
import type { Candidate, ImportRow, PortableConfig, PortableNamespace } from '../../model/transfer.ts';
import { previewImport, type ImportHooks } from '../../transfer/import.ts';
import type { ReadApp } from './apps.ts';
import type { Chosen } from './choose.ts';
import type { AppConfig, AppStanding, SetupRequest, ShippedConfig } from './model.ts';
import type { Objection, Owners } from './owners.ts';

export interface ConfigsPlan {
  /** For `Plans.confirm`. */
  readonly planId: string | undefined;
  readonly configs: ShippedConfig[];
  readonly written: Candidate[];
  readonly steps: Message[];
}

export async function planConfigs(
  core: Core,
  owners: Owners,
  chosen: Chosen,
  request: SetupRequest,
): Promise<ConfigsPlan> {
  const objections = new Map<PortableConfig, Objection | 'same' | undefined>();
  // Asked inside the preview's transaction, so that the answer is about the state which the plan has seen.
  const keep = (config: PortableConfig): boolean => {
    objections.set(config, owners.objectionTo(config, request));
    return objections.get(config) !== undefined;
  };
  // Filled in below: which configs become this project's is known only from the preview.
  const hooks: ImportHooks = {};
  const rules = { policy: 'overwrite', skipInvalid: true, keep } as const;
  const wasDeleted = ({ id }: PortableNamespace): boolean => {
    const own = chosen.items.filter(({ config }) => config.namespace === id);
    return own.length > 0 && own.every(({ config }) => owners.wasDeleted(config));
  };
  const namespaces = chosen.namespaces.filter((namespace) => request.reset || !wasDeleted(namespace));
  const contents = { items: chosen.items, namespaces, notes: [] };
  const preview = await previewImport(core, contents, rules, { via: 'import' }, hooks);

  const configs = chosen.items.map(({ path, config }, index): ShippedConfig => {
    const verdict = verdictOf(preview.rows[index], objections.get(config));
    return { ...keyOf(config), gray: config.gray?.name, origin: path, ...verdict };
  });
  const itemsTo = (...actions: ShippedConfig['action'][]): Candidate[] =>
    chosen.items.filter((_, index) => actions.some((action) => action === configs[index]?.action));
  const written = itemsTo('create', 'update');
  const claimed = owners.claim(itemsTo('create', 'update', 'unchanged').map(({ config }) => config));
  Object.assign(hooks, claimed.hooks);

  const [created, updated] = [itemsTo('create').length, itemsTo('update').length];
  const names = preview.newNamespaces.map(({ id, name }) => (id === name ? id : `${id} (${name})`));
  const steps = [
    names.length > 0 && say('setup.step.namespaces', { count: names.length, names: names.join(', ') }),
    created > 0 && say('setup.step.create', { count: created }),
    updated > 0 && say('setup.step.update', { count: updated }),
    written.length === 0 && claimed.count > 0 && say('setup.step.claim', { count: claimed.count }),
  ].filter((step) => step !== false);
  return { planId: preview.planId, configs, written, steps };
}

function verdictOf(
  row: ImportRow | undefined,
  objection: Objection | 'same' | undefined,
): Pick<ShippedConfig, 'action' | 'reason'> {
  if (objection === 'same' || row?.outcome === 'unchanged') return { action: 'unchanged' };
  if (objection) return objection;
  if (row?.outcome === 'create' || row?.outcome === 'update') return { action: row.outcome };
  return { action: 'invalid', reason: row && explainRow(row) };
}

export function standingsOf(
  apps: readonly ReadApp[],
  shipped: readonly ShippedConfig[],
  owners: Owners,
): AppStanding[] {
  const byKey = new Map(shipped.flatMap((config) => (config.gray ? [] : [[keyId(config), config]])));
  const judged = (config: AppConfig): AppConfig => {
    const own = byKey.get(keyId(config));
    if (own?.action === 'conflict') return { ...config, state: 'conflict', reason: own.reason };
    if (own) return { ...config, reason: config.state === 'broken' ? config.reason : (own.reason ?? config.reason) };
    if (config.state === 'missing') {
      return {
        ...config,
        reason: config.reason ? say('setup.near', { hint: config.reason }) : say('setup.not-shipped'),
      };
    }
    if (config.state === 'unknown') return config;
    const project = owners.otherOwnerOf(config);
    if (project !== undefined) return { ...config, state: 'conflict', reason: say('setup.other-project', { project }) };
    return { ...config, reason: config.reason ?? say('setup.here-already') };
  };
  return apps.map(({ module, profiles, remark, trouble, ...app }) => {
    const configs = app.configs.map(judged);
    const has = (wanted: AppConfig['state']): boolean => configs.some(({ state }) => state === wanted);
    const isMissing = configs.some(({ state, required }) => state === 'missing' && required);
    const own = has('conflict') || has('broken') || isMissing ? 'problem' : has('unknown') ? 'unknown' : 'ok';
    return { module, profiles, configs, remark, verdict: has('conflict') ? 'problem' : (trouble ?? own) };
  });
}
