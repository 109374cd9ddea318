/** The one rule for what an import does with each item, wherever the items come from and whatever they go to. */
import { createHash } from 'node:crypto';
import { ConfdeskError } from '../../errors.ts';
import { keyId, keyOf, type ConfigKey } from '../../formats/config-key.ts';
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

export function planImport(items: readonly ImportItem[], targetOf: TargetOf, rules: ImportRules): ImportPlan {
  const claims = new Map<string, number>();
  for (const item of items) {
    if ('config' in item) claims.set(keyId(item.config), (claims.get(keyId(item.config)) ?? 0) + 1);
  }

  const counts = Object.fromEntries(outcomes.map((outcome) => [outcome, 0])) as Record<Outcome, number>;
  const fingerprint = createHash('sha256');
  const rows = items.map((item): ImportRow => {
    if (!('config' in item)) {
      const { key, ...row } = item;
      return { ...row, ...key };
    }
    const { path, config, sample } = item;
    const target = targetOf(config);
    const verdict: Verdict =
      claims.get(keyId(config)) === 1 ? judge(config, target, rules) : { outcome: 'invalid', reason: 'duplicate' };
    if (isWritten(verdict)) fingerprint.update(JSON.stringify([keyId(config), target?.md5, target?.details]));
    const type = config.details?.type ?? target?.details.type ?? typeFromExtension(config.dataId);
    return { path, ...keyOf(config), ...verdict, type, sample };
  });
  for (const { outcome } of rows) counts[outcome]++;
  const blocked = counts.conflict > 0 || (counts.invalid > 0 && rules.skipInvalid !== true);
  return { rows, counts, blocked, fingerprint: fingerprint.digest('hex') };
}

/** The configs that carrying out a plan for these items publishes. */
export function writesOf(
  items: readonly ImportItem[],
  { rows, blocked }: ImportPlan,
  targetOf: TargetOf,
): PortableConfig[] {
  if (blocked) return [];
  return items.flatMap((item, index) => {
    if (!('config' in item) || !isWritten(rows[index])) return [];
    const { config } = item;
    if (rows[index]?.reason !== 'details-differ') return config;
    // Ciphertext that stays as it is still needs its key.
    return { ...config, encryptedDataKey: config.encryptedDataKey ?? targetOf(config)?.encryptedDataKey };
  });
}

function isWritten(verdict: Verdict | undefined): boolean {
  return verdict?.outcome === 'create' || verdict?.outcome === 'update';
}

function judge(config: PortableConfig, target: Target | undefined, { policy, keep }: ImportRules): Verdict {
  if (config.content === '') return { outcome: 'ignored', reason: 'empty' };
  const detail = refusalOf(config);
  if (detail !== undefined) return { outcome: 'invalid', reason: 'refused', detail };

  const sameContent = target?.md5 === md5Of(config.content);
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
    ...details,
    encryptedDataKey,
  });
  const current = fieldsOf(target);
  return Object.entries(fieldsOf(config)).every(
    ([field, value]) => value === undefined || value === (current[field] ?? ''),
  );
}
