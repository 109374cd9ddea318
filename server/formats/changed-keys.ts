import type { Scalar } from './tree.ts';

export interface KeyChange {
  readonly key: string;
  readonly change: 'added' | 'removed' | 'changed';
  readonly before?: string;
  readonly after?: string;
}

type Values = ReadonlyMap<string, Pick<Scalar, 'kind' | 'value'>>;

/** Compares as Spring's refresh does: by exact spelling and typed value, so `1` differs from `"1"`. */
export function changedKeys(before: Values, after: Values): KeyChange[] {
  const changes: KeyChange[] = [];
  for (const [key, now] of after) {
    const old = before.get(key);
    if (!old) changes.push({ key, change: 'added', after: now.value });
    else if (old.value !== now.value || typeOf(old) !== typeOf(now)) {
      changes.push({ key, change: 'changed', before: old.value, after: now.value });
    }
  }
  for (const [key, old] of before) if (!after.has(key)) changes.push({ key, change: 'removed', before: old.value });
  return changes;
}

/** Spring holds YAML's null as an empty string. */
function typeOf({ kind }: Pick<Scalar, 'kind'>): Scalar['kind'] {
  return kind === 'null' ? 'string' : kind;
}
