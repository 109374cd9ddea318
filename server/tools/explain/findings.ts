/** Traps that show only once the whole start has been followed. */
import { namespaceOf } from '../../model/config-key.ts';
import type { Run } from './run.ts';
import type { Notes } from './notes.ts';
import { keysOf, type ExplainedProperty } from './properties.ts';
import { Environment } from './spring/environment.ts';
import type { Connection } from './spring/nacos-settings.ts';
import type { App } from './spring/start.ts';

export function noteConnectionTraps(app: App, environment: Environment, connection: Connection, notes: Notes): void {
  const local = new Environment(
    environment.sources.filter(({ kind }) => kind !== 'nacos'),
    environment.boot,
  );
  const used = { namespace: namespaceOf(connection.namespace), 'server-addr': connection.serverAddr };
  for (const [name, value] of Object.entries(used)) {
    const key = `${app.starter === 'none' ? 'nacos' : app.prefix}.config.${name}`;
    const [written, source] = [local.bind(key)?.trim(), local.spellingsOf(key)[0]?.source.name ?? ''];
    if (/\$\{|@.+@/.test(value)) notes.add('warning', 'setting-unresolved', { key, value });
    else if (written && written !== value && !notes.hasAbout('no-effect', key))
      notes.add('warning', 'setting-missed', { key, source, used: value });
  }
}

export interface UnresolvedPlaceholder {
  /** The key whose value holds it, or the source file whose `@Value` does. */
  readonly key: string;
  readonly placeholder: string;
}

/** Gateway filters and sharding rules have expressions of their own that look like placeholders. */
const holdsExpressions = /\.(routes\[\d+\]\.filters|default-filters)\b|shardingsphere/;

export function unresolvedPlaceholders({
  app,
  environment,
}: Pick<Run, 'app' | 'environment'>): UnresolvedPlaceholder[] {
  if (environment.sources.length === 0) return [];
  const inValues = keysOf(environment.sources, ({ value }) => value.includes('${')).flatMap((key) => {
    const value = environment.get(key);
    const isUnresolved = typeof value === 'object' && (value.reason === 'missing' || value.reason === 'cycle');
    return isUnresolved && /^[a-z_][\w.[\]-]*$/i.test(value.key) && !holdsExpressions.test(key)
      ? { key, placeholder: value.key }
      : [];
  });
  const inCode = [...app.project.injected].flatMap(([placeholder, key]) =>
    environment.get(placeholder) === undefined ? { key, placeholder } : [],
  );
  return [...inValues, ...inCode];
}

/** `0.50` for `0.5` rarely matters, so it is a warning only for someone who asks about that key. */
export function noteRespelledNumbers(environment: Environment, keys: readonly string[], notes: Notes): void {
  for (const key of keys) {
    const [winner] = environment.lookUp(key);
    if (!winner?.property?.respelled) continue;
    const source = winner.source.nacos?.dataId ?? winner.source.name;
    notes.add(keys.length === 1 ? 'warning' : 'info', 'number-respelled', { key, source });
  }
}

export function noteUnseenValues(
  environment: Environment,
  properties: readonly ExplainedProperty[],
  notes: Notes,
): void {
  const variables = [...environment.placeholders.missing].filter((name) => /^[A-Z][A-Z\d_]*$/.test(name));
  if (variables.length > 0) notes.add('info', 'variables-unset', { names: variables.sort().join(', ') });
  const encrypted = properties.find(({ value }) => /^(\{cipher\}|ENC\()/.test(value ?? ''));
  if (encrypted) notes.add('info', 'encrypted', { key: encrypted.key });
}
