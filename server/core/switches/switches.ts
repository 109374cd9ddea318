/** Operator switches: stop-push, the blacklist, leases and fixed polling. A change takes effect once it is on disk. */
import type { Storage } from '../../storage/storage.ts';
import type { Changes } from '../changes.ts';
import { Collection, type Transaction } from '../collection.ts';
import {
  checkAddress,
  initialState,
  isActive,
  isListed,
  settingNames,
  type Origin,
  type SettingName,
  type SwitchName,
  type SwitchState,
} from './state.ts';

/**
 * How each setting is stored as a document. A protocol supplies it, because its admin API reads and writes the same
 * documents. The switches follow every change to them, whoever makes it.
 */
export interface SwitchFormat<Stored = unknown> {
  readonly collection: string;
  idOf(name: SettingName): string;
  decode<Name extends SettingName>(name: Name, stored: Stored): SwitchState[Name];
  encode<Name extends SettingName>(
    name: Name,
    value: SwitchState[Name],
    previous: Stored | undefined,
    now: number,
  ): Stored;
}

export class Switches {
  /** What is in force. */
  state = initialState;
  private readonly stored: Collection<unknown>;
  private readonly listeners: ((name: SettingName) => void)[] = [];

  constructor(
    private readonly store: Storage,
    changes: Changes,
    private readonly format: SwitchFormat,
  ) {
    this.stored = new Collection(store, format.collection);
    for (const name of settingNames) this.load(name);
    this.stored.onChange((id) => {
      changes.mark('switches');
      const name = settingNames.find((each) => format.idOf(each) === id);
      if (!name) return;
      this.load(name);
      for (const listener of this.listeners) listener(name);
    });
  }

  /** The switches that now change how the server behaves. */
  active(): SwitchName[] {
    return settingNames.filter((name) => isActive(this.state, name));
  }

  holdsPushesTo(origin: Origin): boolean {
    return this.state.stopPush && !isListed(this.state.pushExempt, origin);
  }

  onChange(listener: (name: SettingName) => void): void {
    this.listeners.push(listener);
  }

  /** Sets all of the given switches or none. Stopping or resuming pushes ends earlier exemptions. */
  set(given: Partial<SwitchState>): Promise<void> {
    const values = given.stopPush === undefined ? given : { pushExempt: initialState.pushExempt, ...given };
    return this.store.write((transaction) => this.write(transaction, values));
  }

  /** Puts a switch back to where it changes nothing. */
  reset(name: SettingName): Promise<void> {
    return this.set({ [name]: initialState[name] });
  }

  /** Changes one switch with no other write in between. */
  update<Name extends SettingName>(name: Name, change: (value: SwitchState[Name]) => SwitchState[Name]): Promise<void> {
    return this.store.write((transaction) => {
      const current = this.decode(name, this.stored.read(transaction, this.format.idOf(name)));
      this.write(transaction, { [name]: change(current) });
    });
  }

  private load(name: SettingName): void {
    this.state = { ...this.state, [name]: this.decode(name, this.stored.get(this.format.idOf(name))) };
  }

  private decode<Name extends SettingName>(name: Name, stored: unknown): SwitchState[Name] {
    return stored === undefined ? initialState[name] : this.format.decode(name, stored);
  }

  private write(transaction: Transaction, values: Partial<SwitchState>): void {
    const { pushExempt, blacklist } = values;
    for (const list of [pushExempt, blacklist?.publishers, blacklist?.subscribers]) list?.forEach(checkAddress);
    for (const name of settingNames) {
      const value = values[name];
      if (value === undefined) continue;
      const id = this.format.idOf(name);
      const previous = this.stored.read(transaction, id);
      this.stored.write(transaction, id, this.format.encode(name, value, previous, this.store.now()));
    }
  }
}
