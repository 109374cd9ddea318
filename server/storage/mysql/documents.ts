/** Namespaces are Nacos's rows in `tenant_info`. The other shared documents are ours. */
import { defaultNamespace, namespaceOf } from '../../model/config-key.ts';
import { namespaceCollection } from '../collections.ts';
import { documentSlot, type DocumentEffect } from '../effects.ts';
import { slotOf, type RowId } from './rows.ts';
import type { Schema } from './schema.ts';
import type { Session } from './session.ts';
import { insert, literal, remove, type Values } from './sql-text.ts';

/** The `kp` under which Nacos lists namespaces. */
const listed = '1';

interface Namespace {
  readonly id: string;
  readonly name: string;
  readonly description: string;
}

export interface FoundNamespaces {
  readonly values: ReadonlyMap<string, Namespace>;
  readonly rowIds: ReadonlyMap<string, RowId>;
}

export async function readNamespaces(session: Session, lock = false): Promise<FoundNamespaces> {
  const rows = await session.rows<Namespace & { rowId: RowId }>(`SELECT id AS rowId, IFNULL(tenant_id, '') AS id,
    IFNULL(tenant_name, '') AS name, IFNULL(tenant_desc, '') AS description
    FROM tenant_info WHERE kp = ${literal(listed)}${lock ? ' FOR UPDATE' : ''}`);
  const custom = rows.filter(({ id }) => namespaceOf(id) !== defaultNamespace);
  return {
    values: new Map(custom.map(({ id, name, description }) => [id, { id, name: name || id, description }])),
    rowIds: new Map(custom.map(({ id, rowId }) => [id, rowId])),
  };
}

export async function readDocuments(session: Session): Promise<DocumentEffect[]> {
  const rows = await session.rows<{ json: string }>('SELECT json FROM confdesk_documents');
  return rows.map(({ json }) => JSON.parse(json) as DocumentEffect);
}

function namespaceValues({ id, name, description }: Namespace): Values {
  return { tenant_id: id, tenant_name: name, tenant_desc: description };
}

export function checkDocument(schema: Schema, { collection, id, value }: DocumentEffect): void {
  if (collection === namespaceCollection && value)
    schema.check('tenant_info', namespaceValues(value as Namespace), () => id);
}

/** The statements that save these, of which the last for each document counts. */
export function saveDocuments(
  effects: readonly DocumentEffect[],
  namespaces: FoundNamespaces | undefined,
  now: number,
): string[] {
  const latest = new Map(effects.map((effect) => [slotOf(documentSlot(effect.collection, effect.id)), effect]));
  const statements: string[] = [];
  const [kept, gone]: [Values[], string[]] = [[], []];
  for (const [slot, effect] of latest) {
    if (effect.collection !== namespaceCollection) {
      if (effect.value === undefined) gone.push(slot);
      else kept.push({ slot, json: JSON.stringify(effect) });
      continue;
    }
    const rowId = namespaces?.rowIds.get(effect.id);
    const values =
      effect.value === undefined ? undefined : { ...namespaceValues(effect.value as Namespace), gmt_modified: now };
    if (rowId === undefined) {
      if (values)
        statements.push(...insert('tenant_info', [{ ...values, kp: listed, create_source: 'nacos', gmt_create: now }]));
    } else if (values) {
      const changes = Object.entries(values).map(([column, value]) => `${column} = ${literal(value)}`);
      statements.push(`UPDATE tenant_info SET ${changes.join()} WHERE id = ${literal(rowId)}`);
    } else statements.unshift(...remove('tenant_info', 'id', [rowId]));
  }
  return [...statements, ...remove('confdesk_documents', 'slot', gone), ...insert('confdesk_documents', kept, true)];
}
