import { computed, shallowRef } from 'vue';
import { keyId, type ConfigKey } from '../../server/model/config-key.ts';
import { pathOf } from '../../server/model/config-path.ts';

/** The configs that are ticked for a bulk action. */
export class Ticks {
  private readonly byId = shallowRef<ReadonlyMap<string, ConfigKey>>(new Map());
  private readonly perFolder = computed(() => {
    const counts = new Map<string, number>();
    for (const key of this.byId.value.values()) {
      for (const { id } of pathOf(key).folders) counts.set(id, (counts.get(id) ?? 0) + 1);
    }
    return counts;
  });

  get size(): number {
    return this.byId.value.size;
  }

  keys(): ConfigKey[] {
    return [...this.byId.value.values()];
  }

  has(key: ConfigKey): boolean {
    return this.byId.value.has(keyId(key));
  }

  inFolder(id: string): number {
    return this.perFolder.value.get(id) ?? 0;
  }

  set(keys: readonly ConfigKey[], ticked: boolean): void {
    const next = new Map(this.byId.value);
    for (const key of keys) {
      if (ticked) next.set(keyId(key), key);
      else next.delete(keyId(key));
    }
    this.byId.value = next;
  }

  clear(): void {
    this.byId.value = new Map();
  }
}
