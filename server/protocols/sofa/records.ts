/**
 * SOFARegistry's "provide data": durable, versioned text records. The core's switches are stored as such records,
 * whether or not this protocol is on. A switch's text is checked by its processor; any other may hold any text.
 */
import type { Collection } from '../../core/collection.ts';
import { checkLength, checkName } from '../../core/configs/validation.ts';
import type { Core } from '../../core/index.ts';
import { expectAsSeen, fingerprintJson, type Medium } from '../../core/plans/plan.ts';
import { settingNames, type SettingName } from '../../core/switches/state.ts';
import type { SwitchFormat } from '../../core/switches/switches.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { inEnglish, say } from '../../model/messages/message.ts';
import { dataInfoId, idSeparator, systemKey, tokensKey, type RecordKey } from './keys.ts';
import { parseStrings, processors } from './processors.ts';

export interface ProvideData extends RecordKey {
  readonly data: string;
  readonly version: number;
}

const collection = 'provide-data';
export const maxRecordLength = 1024 * 1024;

export function switchKey(name: SettingName): RecordKey {
  return systemKey(processors[name].dataId);
}

export const switchFormat: SwitchFormat<ProvideData> = {
  collection,
  idOf: (name) => dataInfoId(switchKey(name)),
  decode: (name, { data }) => processors[name].parse(data),
  encode: (name, value, previous, now) => nextRecord(switchKey(name), processors[name].format(value), previous, now),
};

/** Empty for a record that does not exist. */
export function fingerprintRecord(record: ProvideData | undefined): string {
  return record ? fingerprintJson([record.version, record.data]) : '';
}

export class Records {
  private readonly stored: Collection<ProvideData>;

  constructor(private readonly core: Core) {
    this.stored = core.collection(collection);
  }

  list(): ProvideData[] {
    return [...this.stored.all().values()];
  }

  get(key: RecordKey): ProvideData | undefined {
    return this.stored.get(dataInfoId(key));
  }

  /** A given version must be above the stored one. */
  put(key: RecordKey, data: string, version?: number): Promise<void> {
    return this.rewrite(key, () => data, version);
  }

  /** Changes a record's text with no other write in between. */
  async rewrite(key: RecordKey, change: (data: string | undefined) => string, version?: number): Promise<void> {
    await this.stored.update(dataInfoId(key), (previous) =>
      nextRecord(key, change(previous?.data), previous, this.core.now(), version),
    );
  }

  /** A person's change, which is refused unless the record still has the fingerprint `seen`. No data removes it. */
  edit(key: RecordKey, seen: string, data: string | undefined): Promise<{ undo: string }> {
    const { core, stored } = this;
    const current = this.get(key);
    expectAsSeen(key.dataId, seen, fingerprintRecord(current));
    const medium: Medium<RecordKey, ProvideData> = {
      kind: collection,
      atomic: true,
      name: ({ dataId }) => dataId,
      fingerprint: fingerprintRecord,
      open: (use) =>
        core.transactionInSlices((transaction) =>
          use({
            read: (target) => stored.read(transaction, dataInfoId(target)),
            write({ target, seen: previous, wanted }) {
              const next = wanted && nextRecord(target, wanted.data, previous, core.now());
              stored.write(transaction, dataInfoId(target), next);
              return next;
            },
          }),
        ),
    };
    const wanted = data === undefined ? undefined : { ...key, data, version: current?.version ?? 0 };
    return core.plans.apply(medium, [{ target: key, seen: current, wanted }]);
  }

  /** Tells the dataInfoId of each record that is put or removed. */
  onChange(listener: (id: string) => void): void {
    this.stored.onChange(listener);
  }

  /** A switch without a record has its initial value. */
  async remove(key: RecordKey): Promise<void> {
    await this.stored.update(dataInfoId(key), () => undefined);
  }
}

/** The record to store in place of `previous`. Throws if the key, the text or the version is refused. */
function nextRecord(
  key: RecordKey,
  data: string,
  previous: ProvideData | undefined,
  now: number,
  version?: number,
): ProvideData {
  const { dataId, instanceId, group } = key;
  for (const [field, part] of Object.entries({ dataId, instanceId, group })) {
    checkName(field, part, 256);
    if (part.includes(idSeparator))
      throw new ConfdeskError('invalid', say('services.sofa-separator-in-key', { field, separator: idSeparator }), {
        field,
      });
  }
  checkLength('data', data, maxRecordLength);
  const name = settingNames.find((each) => switchFormat.idOf(each) === dataInfoId(key));
  if (name) processors[name].parse(data);
  if (dataInfoId(key) === dataInfoId(tokensKey)) parseStrings(data);
  const stored = previous?.version ?? -1;
  if (version !== undefined && version <= stored) {
    const reason = inEnglish(`The version must be above the stored one, ${stored}.`);
    throw new ConfdeskError('conflict', reason, { previous: stored });
  }
  return { dataId, instanceId, group, data, version: version ?? Math.max(stored + 1, now) };
}
