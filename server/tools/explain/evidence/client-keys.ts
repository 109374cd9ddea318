/** The keys that a client holds, when there is no project to say what it makes of them. It may be in any language. */
import { flattenConfig } from '../../../formats/parse.ts';
import { keyOf } from '../../../model/config-key.ts';
import type { Explanation } from '../explain.ts';
import { Notes } from '../notes.ts';
import { keysOf, type ExplainedProperty } from '../properties.ts';
import { explainedSources } from '../run.ts';
import type { Source } from '../spring/source.ts';
import type { ClientRecord } from './client-record.ts';
import { bootstrapName } from './own-configs.ts';
import { noteHeldTexts } from './reconcile.ts';

export function explainRecord(record: ClientRecord, keyOrPrefix?: string): Explanation {
  const { id, nickname, configs } = record;
  const notes = new Notes();
  noteHeldTexts(record, notes);
  const isBootstrap = bootstrapName(configs) !== undefined;
  const sources = (isBootstrap ? configs.toReversed() : configs).map(({ text, type, listens, ...config }): Source => {
    const properties = text === undefined ? undefined : flattenConfig(text, type);
    const hasNoKeys = type === 'text' || type === 'html';
    const status = text === undefined ? 'missing' : properties ? 'loaded' : hasNoKeys ? 'unknown-format' : 'invalid';
    return {
      name: `${config.namespace}/${config.group}/${config.dataId}`,
      kind: 'nacos',
      properties: properties ?? new Map(),
      nacos: { ...keyOf(config), status, origin: 'server', loadedBy: 'client', required: false, refreshes: listens },
    };
  });

  const isWanted = (key: string): boolean =>
    keyOrPrefix === undefined || `${key.replace(/\[/g, '.[')}.`.startsWith(`${keyOrPrefix.replace(/\[/g, '.[')}.`);
  const properties = keysOf(sources)
    .filter(isWanted)
    .flatMap((key): ExplainedProperty[] => {
      const [winner, ...shadowed] = sources.flatMap(({ name, properties: own }) => {
        const property = own.get(key);
        return property ? { source: name, key, value: property.value, line: property.line } : [];
      });
      return winner ? [{ key, value: winner.value, winner, shadowed }] : [];
    });
  notes.add('info', 'client-only', { client: nickname });
  if (properties.some(({ shadowed }) => shadowed.length > 0))
    notes.add('warning', 'client-order-unknown', { client: nickname });
  return {
    app: { version: '', boot: '', client: '', mode: 'client', name: nickname, profiles: [], buildProfiles: [] },
    client: { id, nickname },
    sources: explainedSources(sources),
    properties,
    notes: notes.list(),
    unread: [],
  };
}
