/** The one rule for what an import does with each item, wherever the items come from and whatever they go to. */
import { isDeepStrictEqual } from 'node:util';
import { checkContent, checkDataKey, checkDetails, checkGrayTarget, checkKey } from '../core/configs/validation.ts';
import { typeFromExtension } from '../model/config-type.ts';
import type { GrayTarget } from '../model/config.ts';
import { ConfdeskError } from '../model/errors.ts';
import type { Message } from '../model/messages/message.ts';
import {
  countOutcomes,
  outcomeOfConflict,
  releaseId,
  type ConflictPolicy,
  type ImportItem,
  type ImportPlan,
  type ImportRow,
  type PortableConfig,
  type PortableDetails,
} from '../model/transfer.ts';
import { md5Of } from '../runtime/md5.ts';
import { inSlices, mapInSlices } from '../runtime/slices.ts';

/** What a key holds at the destination. */
export interface ExistingConfig {
  readonly md5: string;
  readonly details: PortableDetails;
  readonly encryptedDataKey?: string;
  readonly gray?: GrayTarget;
}

export type ExistingOf = (imported: PortableConfig) => ExistingConfig | undefined;

export interface ImportRules {
  readonly policy: ConflictPolicy;
  /** Imports the rest although some items are invalid. */
  readonly skipInvalid?: boolean;
  /** Keys to leave as they are under any policy, even if they hold nothing. */
  readonly keep?: (config: PortableConfig) => boolean;
}

type Verdict = Pick<ImportRow, 'outcome' | 'reason' | 'detail'>;

const duplicate: Verdict = { outcome: 'invalid', reason: 'duplicate' };

export interface PlannedImport {
  readonly plan: ImportPlan;
  /** What carrying it out publishes: nothing if it is blocked. */
  readonly writes: readonly PortableConfig[];
}

export async function planImport(
  items: readonly ImportItem[],
  existingOf: ExistingOf,
  rules: ImportRules,
): Promise<PlannedImport> {
  const claims = new Map<string, number>();
  await inSlices(items, (item) => {
    const id = 'config' in item && releaseId(item.config);
    if (id) claims.set(id, (claims.get(id) ?? 0) + 1);
  });

  const writes: PortableConfig[] = [];
  const rows = await mapInSlices(items, (item): ImportRow => {
    if (!('config' in item)) {
      const { key, ...row } = item;
      if (row.reason !== 'twins-differ') return { ...row, ...key };
      // Replacing cannot settle this conflict, since it is not known which twin should win.
      return { ...row, ...key, outcome: rules.policy === 'skip' || rules.skipInvalid ? 'skip' : 'conflict' };
    }
    const { path, config, sample } = item;
    const { namespace, group, dataId } = config;
    const [id, existing] = [releaseId(config), existingOf(config)];
    const { outcome, reason, detail = item.detail } = claims.get(id) === 1 ? judge(config, existing, rules) : duplicate;
    if (outcome === 'create' || outcome === 'update') {
      writes.push(existing ? overExisting(config, existing, reason === 'details-differ') : config);
    }
    const type = config.details?.type ?? existing?.details.type ?? typeFromExtension(dataId);
    return { path, namespace, group, dataId, outcome, reason, detail, type, gray: config.gray?.name, sample };
  });
  const counts = countOutcomes(rows);
  const blocked = counts.conflict > 0 || (counts.invalid > 0 && rules.skipInvalid !== true);
  return { plan: { rows, counts, blocked }, writes: blocked ? [] : writes };
}

/** States the details that stay, too, because an export that carries the write would clear those that it lacks. */
function overExisting(config: PortableConfig, existing: ExistingConfig, sameContent: boolean): PortableConfig {
  const stated = Object.entries<string | undefined>({ ...config.details }).filter(([, value]) => value !== undefined);
  const details = config.gray ? undefined : { ...existing.details, ...Object.fromEntries(stated) };
  // Ciphertext that stays as it is still needs its key.
  const encryptedDataKey = config.encryptedDataKey ?? (sameContent ? existing.encryptedDataKey : undefined);
  return { ...config, details, encryptedDataKey };
}

function judge(config: PortableConfig, existing: ExistingConfig | undefined, { policy, keep }: ImportRules): Verdict {
  if (config.content === '') return { outcome: 'ignored', reason: 'empty' };
  const detail = refusalOf(config);
  if (detail !== undefined) return { outcome: 'invalid', reason: 'refused', detail };

  const sameContent = existing !== undefined && existing.md5 === md5Of(config.content);
  const sameRule = isDeepStrictEqual(existing?.gray?.rule, config.gray?.rule);
  if (sameContent && sameRule && holdsDetails(existing, config)) return { outcome: 'unchanged', reason: 'same' };
  if (keep?.(config)) return { outcome: 'skip', reason: 'changed-since' };
  if (!existing) return { outcome: 'create', reason: 'new' };
  return { outcome: outcomeOfConflict[policy], reason: sameContent ? 'details-differ' : 'content-differs' };
}

/** Why publishing this would fail, if it would. */
export function refusalOf(config: PortableConfig): Message | undefined {
  try {
    checkKey(config);
    checkContent(config.content);
    checkDetails(config.details ?? {});
    checkDataKey(config.encryptedDataKey ?? '');
    if (config.gray) checkGrayTarget(config.gray);
    return undefined;
  } catch (error) {
    if (error instanceof ConfdeskError) return error.reason;
    throw error;
  }
}

/** Whether the existing config has every detail that the imported one states. */
function holdsDetails(existing: ExistingConfig, config: PortableConfig): boolean {
  const fieldsOf = ({
    details,
    encryptedDataKey,
  }: ExistingConfig | PortableConfig): Record<string, string | undefined> => ({
    encryptedDataKey,
    ...details,
  });
  const current = fieldsOf(existing);
  return Object.entries(fieldsOf(config)).every(
    ([field, value]) => value === undefined || value === (current[field] ?? ''),
  );
}
