/** The one rule for what an import does with each item, wherever the items come from and whatever they go to. */
import { createHash } from 'node:crypto';
import { ConfdeskError } from '../../errors.ts';
import { keyId, type ConfigKey } from '../../formats/config-key.ts';
import { typeFromExtension } from '../../formats/config-type.ts';
import {
  outcomeOfConflict,
  outcomes,
  type ConflictPolicy,
  type ImportItem,
  type ImportPlan,
  type ImportRow,
  type Outcome,
  type PortableConfig,
  type PortableDetails,
} from '../../formats/transfer.ts';
import { md5Of } from '../../md5.ts';
import { mapInSlices } from '../../slices.ts';
import { checkContent, checkDataKey, checkDetails, checkKey } from '../configs/validation.ts';

/** What a key holds at the destination. */
export interface Target {
  readonly md5: string;
  readonly details: PortableDetails;
  readonly encryptedDataKey?: string;
}

export type TargetOf = (key: ConfigKey) => Target | undefined;

export interface ImportRules {
  readonly policy: ConflictPolicy;
  /** Imports the rest although some items are invalid. */
  readonly skipInvalid?: boolean;
  /** Keys to leave as they are under any policy, even if they hold nothing. */
  readonly keep?: (key: ConfigKey) => boolean;
}

type Verdict = Pick<ImportRow, 'outcome' | 'reason' | 'detail'>;

export interface PlannedImport {
  readonly plan: ImportPlan;
  /** What carrying it out publishes: nothing if it is blocked. */
  readonly writes: readonly PortableConfig[];
}

export type Planner = (targetOf: TargetOf, rules: ImportRules) => PlannedImport;

/** Checks and hashes the items in slices. What is left is quick enough to do in one step, as a write must. */
export async function plannerFor(items: readonly ImportItem[]): Promise<Planner> {
  const claims = new Map<string, number>();
  const examined = await mapInSlices(items, (item) => {
    if (!('config' in item)) return item;
    const id = keyId(item.config);
    claims.set(id, (claims.get(id) ?? 0) + 1);
    return { item, id, md5: md5Of(item.config.content), unfit: whyUnfit(item.config) };
  });

  return (targetOf, rules) => {
    const fingerprint = createHash('sha256');
    const writes: PortableConfig[] = [];
    const rows = examined.map((one): ImportRow => {
      if (!('item' in one)) {
        const { key, ...row } = one;
        return { ...row, ...key };
      }
      const { path, config, sample } = one.item;
      const { namespace, group, dataId } = config;
      const target = targetOf(config);
      const { outcome, reason, detail } =
        claims.get(one.id) === 1 ? (one.unfit ?? judge(config, one.md5, target, rules)) : duplicate;
      if (outcome === 'create' || outcome === 'update') {
        fingerprint.update(JSON.stringify([one.id, target?.md5, target?.details]));
        // Ciphertext that stays as it is still needs its key.
        const keepsKey = reason === 'details-differ' && config.encryptedDataKey === undefined;
        writes.push(keepsKey ? { ...config, encryptedDataKey: target?.encryptedDataKey } : config);
      }
      const type = config.details?.type ?? target?.details.type ?? typeFromExtension(dataId);
      return { path, namespace, group, dataId, outcome, reason, detail, type, sample };
    });
    const counts = Object.fromEntries(outcomes.map((outcome) => [outcome, 0])) as Record<Outcome, number>;
    for (const { outcome } of rows) counts[outcome]++;
    const blocked = counts.conflict > 0 || (counts.invalid > 0 && rules.skipInvalid !== true);
    return { plan: { rows, counts, blocked, fingerprint: fingerprint.digest('hex') }, writes: blocked ? [] : writes };
  };
}

const duplicate: Verdict = { outcome: 'invalid', reason: 'duplicate' };

function whyUnfit(config: PortableConfig): Verdict | undefined {
  if (config.content === '') return { outcome: 'ignored', reason: 'empty' };
  const detail = refusalOf(config);
  return detail === undefined ? undefined : { outcome: 'invalid', reason: 'refused', detail };
}

function judge(
  config: PortableConfig,
  md5: string,
  target: Target | undefined,
  { policy, keep }: ImportRules,
): Verdict {
  const sameContent = target?.md5 === md5;
  if (sameContent && holdsDetails(target, config)) return { outcome: 'unchanged', reason: 'same' };
  if (keep?.(config)) return { outcome: 'skip', reason: 'changed-since' };
  if (!target) return { outcome: 'create', reason: 'new' };
  return { outcome: outcomeOfConflict[policy], reason: sameContent ? 'details-differ' : 'content-differs' };
}

/** Why publishing this would fail, if it would. */
export function refusalOf(config: PortableConfig): string | undefined {
  try {
    checkKey(config);
    checkContent(config.content);
    checkDetails(config.details ?? {});
    checkDataKey(config.encryptedDataKey ?? '');
    return undefined;
  } catch (error) {
    if (error instanceof ConfdeskError) return error.message;
    throw error;
  }
}

/** What the config leaves out is no difference. */
function holdsDetails(target: Target, config: PortableConfig): boolean {
  const fieldsOf = ({ details, encryptedDataKey }: Target | PortableConfig): Record<string, string | undefined> => ({
    encryptedDataKey,
    ...details,
  });
  const current = fieldsOf(target);
  return Object.entries(fieldsOf(config)).every(
    ([field, value]) => value === undefined || value === (current[field] ?? ''),
  );
}
