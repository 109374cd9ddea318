/** Who watches which provide-data record. Each is sent the record as it is now, never the steps to it. */
import type { Client } from '../../core/clients/client.ts';
import type { Core } from '../../core/index.ts';
import { Slices } from '../../runtime/slices.ts';
import { dataInfoId, type RecordKey } from './keys.ts';
import { Records, type ProvideData } from './records.ts';

const maxAttempts = 3;

export interface Configurator {
  readonly key: RecordKey;
  readonly client: Client;
  /** Resolves with whether the client acknowledged it. */
  readonly push: (record: ProvideData | undefined) => Promise<boolean>;
  /** `unacknowledged` once every attempt has failed. */
  state: 'behind' | 'current' | 'unacknowledged';
}

const byCore = new WeakMap<Core, Configurators>();

/** One for each core, because its listeners outlast the ports, which can be stopped and started. */
export function configuratorsOf(core: Core): Configurators {
  const configurators = byCore.get(core) ?? new Configurators(core);
  byCore.set(core, configurators);
  return configurators;
}

export class Configurators {
  private readonly watching = new Map<string, Set<Configurator>>();
  private readonly due = new Set<Configurator>();
  /** Busy with a push, so that records do not pile up for the slow. */
  private readonly awaited = new Set<Configurator>();
  private readonly records: Records;
  private isFlushing = false;

  constructor(private readonly core: Core) {
    this.records = new Records(core);
    this.records.onChange((id) => this.watching.get(id)?.forEach((configurator) => this.pushAnew(configurator)));
    core.switches.onChange(() => void this.flush());
  }

  /** By dataInfoId. */
  get byRecord(): ReadonlyMap<string, ReadonlySet<Configurator>> {
    return this.watching;
  }

  add(request: Omit<Configurator, 'state'>): Configurator {
    const configurator: Configurator = { ...request, state: 'behind' };
    const id = dataInfoId(request.key);
    this.watching.set(id, (this.watching.get(id) ?? new Set<Configurator>()).add(configurator));
    this.pushAnew(configurator);
    return configurator;
  }

  remove(configurator: Configurator): void {
    const id = dataInfoId(configurator.key);
    const others = this.watching.get(id);
    if (others?.delete(configurator) && others.size === 0) this.watching.delete(id);
    this.due.delete(configurator);
    this.core.changes.mark('switches');
  }

  pushAnew(configurator: Configurator): void {
    configurator.state = 'behind';
    this.due.add(configurator);
    this.core.changes.mark('switches');
    void this.flush();
  }

  private async flush(): Promise<void> {
    if (this.isFlushing) return;
    this.isFlushing = true;
    // A registration is answered first, and all watchers of a changed record are gathered.
    await new Promise(setImmediate);
    this.isFlushing = false;
    const slices = new Slices();
    for (const configurator of this.due) {
      if (this.awaited.has(configurator) || this.isHeld(configurator)) continue;
      this.push(configurator).catch((error: unknown) => this.core.log('A configurator could not be notified.', error));
      if (slices.due) await slices.pause();
    }
  }

  private async push(configurator: Configurator): Promise<void> {
    this.awaited.add(configurator);
    let attempts = 0;
    while (!this.isHeld(configurator) && this.due.delete(configurator)) {
      const acknowledged = await configurator.push(this.records.get(configurator.key));
      if (this.due.has(configurator)) attempts = 0;
      else if (acknowledged) configurator.state = 'current';
      else if (++attempts < maxAttempts && this.isWatching(configurator)) this.due.add(configurator);
      else configurator.state = 'unacknowledged';
    }
    this.awaited.delete(configurator);
    this.core.changes.mark('switches');
  }

  private isHeld({ client }: Configurator): boolean {
    return this.core.switches.holdsPushesTo(client.identity);
  }

  private isWatching(configurator: Configurator): boolean {
    return this.watching.get(dataInfoId(configurator.key))?.has(configurator) ?? false;
  }
}
