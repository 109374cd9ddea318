import { defaultNamespace, isNacosName, maxKeyLengths } from '../../model/config-key.ts';
import { exists } from '../../model/config.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { namespaceCollection } from '../../storage/collections.ts';
import type { Storage } from '../../storage/storage.ts';
import type { Changes } from '../changes.ts';
import { Collection, type Transaction } from '../collection.ts';
import { expectAsSeen } from '../plans/plan.ts';
import { checkLength, checkName } from './validation.ts';

export interface Namespace {
  readonly id: string;
  readonly name: string;
  readonly description: string;
}

export { namespaceCollection };

const publicNamespace: Namespace = { id: defaultNamespace, name: defaultNamespace, description: '' };

/** Nacos clients that ask for any of these get the default namespace. */
const meansDefault = /^(\s*|public|null)$/i;

/** Refuses an id that a person gave a new namespace, if no client could ask for it. Only Polaris allows slashes. */
export function checkReachable(id: string): void {
  checkName('namespace', id, maxKeyLengths.namespace);
  const facts = { field: 'namespace', namespace: id };
  if (meansDefault.test(id)) throw new ConfdeskError('invalid', say('configs.namespace-means-public', { id }), facts);
  if (!isNacosName(id.replaceAll('/', '-'))) {
    throw new ConfdeskError('invalid', say('configs.namespace-unreachable', { id }), facts);
  }
}

export class Namespaces {
  private readonly stored: Collection<Namespace>;

  constructor(
    private readonly store: Storage,
    changes: Changes,
  ) {
    this.stored = new Collection(store, namespaceCollection);
    this.stored.onChange(() => changes.mark('namespaces'));
  }

  get(id: string): Namespace | undefined {
    return id === defaultNamespace ? publicNamespace : this.stored.get(id);
  }

  /**
   * The id of the namespace that a person means by what they typed: an existing id, else an existing display name,
   * else the id of a namespace to create. Refuses a name that several share, and a new id that no client can reach.
   */
  resolve(typed: string): string {
    if (this.get(typed)) return typed;
    if (meansDefault.test(typed)) return defaultNamespace;
    const [id, ...others] = this.named(typed);
    if (others.length > 0) {
      const ids = [id, ...others].join(', ');
      throw new ConfdeskError('invalid', say('configs.namespace-ambiguous', { name: typed, ids }), {
        field: 'namespace',
      });
    }
    if (id === undefined) checkReachable(typed);
    return id ?? typed;
  }

  /** The ids of the namespaces that have this display name. */
  named(name: string): string[] {
    return [...this.stored.all().values()].filter((namespace) => namespace.name === name).map(({ id }) => id);
  }

  /** The default namespace first. */
  list(): (Namespace & { configCount: number })[] {
    const counts = new Map<string, number>();
    for (const { namespace, formal } of this.store.state.configs.values()) {
      if (formal) counts.set(namespace, (counts.get(namespace) ?? 0) + 1);
    }
    const custom = [...this.stored.all().values()].sort((a, b) => (a.name < b.name ? -1 : 1));
    return [publicNamespace, ...custom].map((namespace) => ({
      ...namespace,
      configCount: counts.get(namespace.id) ?? 0,
    }));
  }

  create(namespace: Namespace): Promise<void> {
    return this.store.write((transaction) => {
      if (this.has(transaction, namespace.id)) {
        throw new ConfdeskError('exists', say('configs.namespace-exists', { id: namespace.id }), {
          namespace: namespace.id,
        });
      }
      this.put(transaction, namespace);
    });
  }

  /** Changes the name and description. Clients use the id, which stays. */
  update(namespace: Namespace, seen?: Omit<Namespace, 'id'>): Promise<void> {
    return this.store.write((transaction) => {
      this.expectCustom(transaction, namespace.id);
      const { name, description } = this.stored.read(transaction, namespace.id) ?? {};
      if (seen) expectAsSeen(namespace.id, seen, { name, description });
      this.put(transaction, namespace);
    });
  }

  /** Refuses while it holds configs, which would otherwise be served but listed nowhere. */
  remove(id: string): Promise<void> {
    return this.store.write((transaction) => this.removeWithin(transaction, id));
  }

  removeWithin(transaction: Transaction, id: string): void {
    this.expectCustom(transaction, id);
    if (transaction.configs().some((config) => config.namespace === id && exists(config))) {
      throw new ConfdeskError('conflict', say('configs.namespace-not-empty', { id }), {
        namespace: id,
      });
    }
    this.stored.write(transaction, id, undefined);
  }

  /** Removes those that hold no config and are still named and described as given. */
  removeUnused(transaction: Transaction, namespaces: readonly Namespace[]): void {
    const used = new Set(transaction.configs().flatMap((config) => (exists(config) ? config.namespace : [])));
    for (const { id, name, description } of namespaces) {
      const now = this.stored.read(transaction, id);
      if (!used.has(id) && now?.name === name && now.description === description)
        this.stored.write(transaction, id, undefined);
    }
  }

  /** Creates the namespace unless it exists. */
  ensure(transaction: Transaction, id: string, name = id, description = ''): void {
    if (!this.has(transaction, id)) this.put(transaction, { id, name, description });
  }

  private has(transaction: Transaction, id: string): boolean {
    return id === defaultNamespace || this.stored.read(transaction, id) !== undefined;
  }

  private put(transaction: Transaction, { id, name, description }: Namespace): void {
    checkName('namespace', id, maxKeyLengths.namespace);
    checkName('namespace name', name, 128);
    checkLength('description', description, 1024);
    this.stored.write(transaction, id, { id, name, description });
  }

  private expectCustom(transaction: Transaction, id: string): void {
    if (id === defaultNamespace) throw new ConfdeskError('invalid', say('configs.namespace-public'), { namespace: id });
    if (!this.has(transaction, id))
      throw new ConfdeskError('not-found', say('configs.no-namespace', { id }), { namespace: id });
  }
}
