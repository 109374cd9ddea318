import type { Core } from '../../core/index.ts';
import { configuratorsOf, type Configurator } from './configurators.ts';
import { dataInfoId, type RecordKey } from './keys.ts';
import { fingerprintRecord, Records } from './records.ts';

const maxRows = 200;
const maxWatchersNamed = 20;

export interface RecordRow extends RecordKey {
  readonly id: string;
  /** Undefined for a record that is watched but does not exist. */
  readonly version: number | undefined;
  readonly seen: string;
  readonly watcherCount: number;
  /** The first few, and those that lack the record before the others. */
  readonly watchers: readonly { clientId: string; nickname: string; state: Configurator['state'] }[];
}

/** Records with who watches them, the watched first. Their data stays out: one of them holds the admin tokens. */
export function listRecords(core: Core, search: string): { total: number; matchCount: number; rows: RecordRow[] } {
  const { byRecord } = configuratorsOf(core);
  const records = new Records(core);
  const keys = new Map<string, RecordKey>();
  for (const [id, [first]] of byRecord) if (first) keys.set(id, first.key);
  for (const record of records.list()) keys.set(dataInfoId(record), record);
  const matching = [...keys].filter(([id]) => id.toLowerCase().includes(search.toLowerCase()));
  const rows = matching.slice(0, maxRows).map(([id, { dataId, instanceId, group }]) => {
    const key = { dataId, instanceId, group };
    const all = [...(byRecord.get(id) ?? [])];
    const watchers = all
      .sort((a, b) => Number(a.state === 'current') - Number(b.state === 'current'))
      .slice(0, maxWatchersNamed)
      .map(({ client, state }) => ({ clientId: client.id, nickname: client.nickname, state }));
    const record = records.get(key);
    return {
      id,
      ...key,
      version: record?.version,
      seen: fingerprintRecord(record),
      watcherCount: all.length,
      watchers,
    };
  });
  return { total: keys.size, matchCount: matching.length, rows };
}
