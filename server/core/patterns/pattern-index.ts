/** Finds the patterns that match a name by looking up the name's own pieces, so the others cost nothing. */
import { parsePart, type Name, type Pattern, type Place } from './pattern.ts';

function piecesOf(value: string, place: Place, length: number): string[] {
  if (length > value.length) return [];
  if (place === 'whole') return length === value.length && !value.includes('*') ? [value] : [];
  if (place === 'start') return [value.slice(0, length)];
  if (place === 'end') return [value.slice(value.length - length)];
  return Array.from({ length: value.length - length + 1 }, (_, at) => value.slice(at, at + length));
}

/** A map whose keys are patterns for one part of a name. */
class PartIndex<Value> {
  /** One shelf for each place and length of text that is in use. */
  private readonly shelves = new Map<string, { place: Place; length: number; byText: Map<string, Value> }>();

  get isEmpty(): boolean {
    return this.shelves.size === 0;
  }

  /** `change` returns undefined to remove the entry. */
  update(part: string, change: (value: Value | undefined) => Value | undefined): void {
    const { place, text } = parsePart(part);
    const id = `${place} ${text.length}`;
    const shelf = this.shelves.get(id) ?? { place, length: text.length, byText: new Map<string, Value>() };
    const value = change(shelf.byText.get(text));
    if (value === undefined) shelf.byText.delete(text);
    else shelf.byText.set(text, value);
    if (shelf.byText.size === 0) this.shelves.delete(id);
    else this.shelves.set(id, shelf);
  }

  matching(value: string): Set<Value> {
    const found = new Set<Value>();
    for (const { place, length, byText } of this.shelves.values()) {
      for (const piece of piecesOf(value, place, length)) {
        const entry = byText.get(piece);
        if (entry !== undefined) found.add(entry);
      }
    }
    return found;
  }
}

export class PatternIndex<Item> {
  private readonly byNamespace = new Map<string, PartIndex<PartIndex<Set<Item>>>>();

  add(pattern: Pattern, item: Item): void {
    this.update(pattern, (items) => items.add(item));
  }

  delete(pattern: Pattern, item: Item): void {
    this.update(pattern, (items) => items.delete(item));
  }

  matching({ namespace, group, name }: Name): Item[] {
    const groups = this.byNamespace.get(namespace)?.matching(group) ?? [];
    return [...groups].flatMap((names) => [...names.matching(name)].flatMap((items) => [...items]));
  }

  private update({ namespace, group, name }: Pattern, change: (items: Set<Item>) => unknown): void {
    const groups = this.byNamespace.get(namespace) ?? new PartIndex();
    groups.update(group, (names = new PartIndex()) => {
      names.update(name, (items = new Set()) => {
        change(items);
        return items.size > 0 ? items : undefined;
      });
      return names.isEmpty ? undefined : names;
    });
    if (groups.isEmpty) this.byNamespace.delete(namespace);
    else this.byNamespace.set(namespace, groups);
  }
}
