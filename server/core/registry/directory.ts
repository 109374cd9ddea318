import type { Service } from './model.ts';

const byName = (a: Service, b: Service): number =>
  (a.key.name === b.key.name ? a.id < b.id : a.key.name < b.key.name) ? -1 : 1;

/** Services by id and in order. Lists are read a page at a time, so their order is kept from one call to the next. */
export class Directory {
  readonly byId = new Map<string, Service>();
  private ordered: Service[] = [];
  private added: Service[] = [];
  private readonly namesByGroup = new Map<string, readonly string[]>();

  add(service: Service): void {
    this.byId.set(service.id, service);
    this.added.push(service);
  }

  /** Forgets those that `isUnused` picks. */
  sweep(isUnused: (service: Service) => boolean): void {
    const { size } = this.byId;
    for (const service of this.byId.values()) if (isUnused(service)) this.byId.delete(service.id);
    if (this.byId.size === size) return;
    const isKept = ({ id }: Service): boolean => this.byId.has(id);
    this.ordered = this.ordered.filter(isKept);
    this.added = this.added.filter(isKept);
  }

  /** By name, then by namespace and group. */
  sorted(): readonly Service[] {
    // Sorting is fast here, because most of the list is already in order.
    if (this.added.length > 0) this.ordered = this.ordered.concat(this.added.splice(0)).sort(byName);
    return this.ordered;
  }

  /** Of those that exist, in order. */
  names(namespace: string, group: string): readonly string[] {
    const id = `${namespace}\0${group}`;
    const names =
      this.namesByGroup.get(id) ??
      this.sorted()
        .filter(({ key, exists }) => exists && key.group === group && key.namespace === namespace)
        .map(({ key }) => key.name);
    // Callers can name any number of groups that do not exist.
    if (names.length > 0) this.namesByGroup.set(id, names);
    return names;
  }

  /** To be called whenever a service may have begun or ceased to exist. */
  review(service: Service): void {
    if (service.exists === service.isNamed) return;
    service.isNamed = service.exists;
    this.namesByGroup.delete(`${service.key.namespace}\0${service.key.group}`);
  }
}
