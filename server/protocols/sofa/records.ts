/**
 * SOFARegistry's "provide data": durable, versioned text records. The core's switches are stored as such records,
 * whether or not this protocol is on. A switch's text is checked by its processor; other records are only kept.
 */
import type { Collection } from '../../core/collection.ts';
import { checkLength, checkName } from '../../core/configs/validation.ts';
import type { Core } from '../../core/index.ts';
import { settingNames, type SettingName } from '../../core/switches/state.ts';
import type { SwitchFormat } from '../../core/switches/switches.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { inEnglish } from '../../model/messages/message.ts';
import { processors } from './processors.ts';

export interface RecordKey {
  readonly dataId: string;
  readonly instanceId: string;
  readonly group: string;
}

export interface ProvideData extends RecordKey {
  readonly data: string;
  readonly version: number;
}

const collection = 'provide-data';
export const maxRecordLength = 1024 * 1024;
export const idSeparator = '#@#';

export function dataInfoId({ dataId, instanceId, group }: RecordKey): string {
  return [dataId, instanceId, group].join(idSeparator);
}

/** Where SOFARegistry keeps its own settings. */
export function systemKey(dataId: string): RecordKey {
  return { dataId, instanceId: '9600', group: 'CONFIG' };
}

export function switchKey(name: SettingName): RecordKey {
  return systemKey(processors[name].dataId);
}

export const switchFormat: SwitchFormat<ProvideData> = {
  collection,
  idOf: (name) => dataInfoId(switchKey(name)),
  decode: (name, { data }) => processors[name].parse(data),
  encode: (name, value, previous, now) => nextRecord(switchKey(name), processors[name].format(value), previous, now),
};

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
      throw new ConfdeskError('invalid', inEnglish(`The ${field} cannot hold ${idSeparator}.`), { field });
  }
  checkLength('data', data, maxRecordLength);
  const name = settingNames.find((each) => switchFormat.idOf(each) === dataInfoId(key));
  if (name) processors[name].parse(data);
  const stored = previous?.version ?? -1;
  if (version !== undefined && version <= stored) {
    const reason = inEnglish(`The version must be above the stored one, ${stored}.`);
    throw new ConfdeskError('conflict', reason, { previous: stored });
  }
  return { dataId, instanceId, group, data, version: version ?? Math.max(stored + 1, now) };
}
