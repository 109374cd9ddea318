/** Traps that show only once the whole start has been followed. */
import { namespaceOf } from '../../model/config-key.ts';
import type { Notes } from './notes.ts';
import type { ExplainedProperty } from './properties.ts';
import { Environment } from './spring/environment.ts';
import { settingsPrefix, type Connection } from './spring/nacos-settings.ts';

export function noteConnectionTraps(environment: Environment, connection: Connection, notes: Notes): void {
  const local = new Environment(
    environment.sources.filter(({ kind }) => kind !== 'nacos'),
    environment.boot,
  );
  const used = { namespace: namespaceOf(connection.namespace), 'server-addr': connection.serverAddr };
  for (const [name, value] of Object.entries(used)) {
    const key = `${settingsPrefix}.${name}`;
    const [written, source] = [local.bind(key)?.trim(), local.spellingsOf(key)[0]?.source.name ?? ''];
    if (/\$\{|@.+@/.test(value)) notes.add('warning', 'setting-unresolved', { key, value });
    else if (written && written !== value) notes.add('warning', 'setting-missed', { key, source, used: value });
  }
  const configs = environment.sources.flatMap(({ nacos }) => nacos ?? []);
  if (configs.length > 0 && configs.every(({ status, origin }) => status === 'missing' && origin === 'server')) {
    notes.add('warning', 'all-missing', { namespace: used.namespace });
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
