import { mergeAggregate, type Aggregate } from '../../model/aggregate.ts';
import { keyId, type ConfigKey } from '../../model/config-key.ts';
import type { Copy } from './copy.ts';
import { keyOfRow, matching, type KeyColumns } from './rows.ts';
import type { Schema } from './schema.ts';
import type { Session } from './session.ts';

type PartRow = KeyColumns & { datum_id: string; content: string; app_name: string | null };

/** The aggregate configs that exist only as parts. One that has a history was merged once and deleted since. */
export async function readUnmerged(session: Session, schema: Schema, copy: Copy): Promise<(ConfigKey & Aggregate)[]> {
  if (!schema.has('config_info_aggr')) return [];
  const byKey = new Map<string, [PartRow, ...PartRow[]]>();
  for (const row of await session.rows<PartRow>('SELECT * FROM config_info_aggr')) {
    const id = keyId(keyOfRow(row));
    if (!copy.configs.get(id)?.revisionCount && !byKey.get(id)?.push(row)) byKey.set(id, [row]);
  }
  const unmerged: (ConfigKey & Aggregate)[] = [];
  for (const rows of byKey.values()) {
    const key = keyOfRow(rows[0]);
    const history = await session.rows(
      `SELECT 1 FROM his_config_info WHERE ${matching(schema, 'his_config_info', [key])} LIMIT 1`,
    );
    const parts = rows.map((row) => ({
      datumId: row.datum_id,
      content: row.content,
      appName: row.app_name ?? undefined,
    }));
    if (history.length === 0) unmerged.push({ ...key, ...mergeAggregate(parts) });
  }
  return unmerged;
}
