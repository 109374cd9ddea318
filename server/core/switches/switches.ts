/**
 * Operator switches, on SOFARegistry's provide-data model: durable, versioned text records. A record is checked by
 * its processor before it is stored, and applied once it is on disk. Records without a processor are only kept.
 */
import { ConfdeskError } from '../../model/errors.ts';
import type { Store } from '../../storage/embedded/store.ts';
import type { Changes } from '../changes.ts';
import { Collection, type Transaction } from '../collection.ts';
import { checkLength, checkName } from '../configs/validation.ts';
import {
  isListed,
  processors,
  settingNames,
  type Origin,
  type Processor,
  type SettingName,
  type SwitchName,
  type SwitchState,
} from './processors.ts';

export interface RecordKey {
  readonly dataId: string;
  readonly instanceId: string;
  readonly group: string;
}

export interface ProvideData extends RecordKey {
  readonly data: string;
  readonly version: number;
}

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

const switchesById = new Map(settingNames.map((name) => [dataInfoId(switchKey(name)), name]));
const processorOf = (name: SettingName): Processor<unknown> => processors[name];

export class Switches {
  /** What is in force. */
  state: SwitchState;
  private readonly stored: Collection<ProvideData>;
  private readonly listeners: ((name: SettingName) => void)[] = [];

  constructor(
    private readonly store: Store,
    changes: Changes,
  ) {
    this.stored = new Collection(store, 'provide-data');
    this.state = Object.fromEntries(settingNames.map((name) => [name, this.process(name)])) as unknown as SwitchState;
    this.stored.onChange((id) => {
      changes.mark('switches');
      const name = switchesById.get(id);
      if (!name) return;
      this.state = { ...this.state, [name]: this.process(name) };
      for (const listener of this.listeners) listener(name);
    });
  }

  /** The switches that now change how the server behaves. */
  active(): SwitchName[] {
    return settingNames.filter((name): name is SwitchName => processorOf(name).isActive(this.state[name]));
  }

  holdsPushesTo(origin: Origin): boolean {
    return this.state.stopPush && !isListed(this.state.pushExempt, origin);
  }

  onChange(listener: (name: SettingName) => void): void {
    this.listeners.push(listener);
  }

  /** Sets all of the given switches or none. Stopping or resuming pushes ends earlier exemptions. */
  set(given: Partial<SwitchState>): Promise<void> {
    const values = given.stopPush === undefined ? given : { pushExempt: processors.pushExempt.initial, ...given };
    return this.store.write((transaction) => {
      for (const name of settingNames) {
        if (values[name] !== undefined)
          this.write(transaction, switchKey(name), processorOf(name).format(values[name]));
      }
    });
  }

  /** Puts a switch back to where it changes nothing. */
  reset(name: SettingName): Promise<void> {
    return this.set({ [name]: processors[name].initial });
  }

  /** Changes one switch with no other write in between. */
  update<Name extends SettingName>(name: Name, change: (value: SwitchState[Name]) => SwitchState[Name]): Promise<void> {
    const processor: Processor<SwitchState[Name]> = processors[name];
    return this.rewrite(switchKey(name), (data) =>
      processor.format(change(data === undefined ? processor.initial : processor.parse(data))),
    );
  }

  records(): ProvideData[] {
    return [...this.stored.all().values()];
  }

  record(key: RecordKey): ProvideData | undefined {
    return this.stored.get(dataInfoId(key));
  }

  /** A given version must be above the stored one. */
  put(key: RecordKey, data: string, version?: number): Promise<void> {
    return this.store.write((transaction) => this.write(transaction, key, data, version));
  }

  rewrite(key: RecordKey, change: (data: string | undefined) => string): Promise<void> {
    return this.store.write((transaction) =>
      this.write(transaction, key, change(this.stored.read(transaction, dataInfoId(key))?.data)),
    );
  }

  /** A switch without a record has its initial value. */
  async remove(key: RecordKey): Promise<void> {
    await this.stored.update(dataInfoId(key), () => undefined);
  }

  private process(name: SettingName): unknown {
    const record = this.record(switchKey(name));
    return record ? processors[name].parse(record.data) : processors[name].initial;
  }

  private write(transaction: Transaction, key: RecordKey, data: string, version?: number): void {
    const { dataId, instanceId, group } = key;
    for (const [field, part] of Object.entries({ dataId, instanceId, group })) {
      checkName(field, part, 256);
      if (part.includes(idSeparator))
        throw new ConfdeskError('invalid', `The ${field} cannot hold ${idSeparator}.`, { field });
    }
    checkLength('data', data, maxRecordLength);
    const id = dataInfoId(key);
    const name = switchesById.get(id);
    if (name) processors[name].parse(data);
    const previous = this.stored.read(transaction, id)?.version ?? -1;
    if (version !== undefined && version <= previous) {
      throw new ConfdeskError('conflict', `The version must be above the stored one, ${previous}.`, { previous });
    }
    version ??= Math.max(previous + 1, this.store.now());
    this.stored.write(transaction, id, { dataId, instanceId, group, data, version });
  }
}
