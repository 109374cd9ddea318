/**
 * The long poll's text formats. Byte 2 separates fields and byte 1 ends a record. The request has
 * `dataId, group, md5[, tenant]`; the reply has `dataId, group[, tenant]` and is URL-encoded as a whole.
 */
import { ConfdeskError } from '../model/errors.ts';
import { inEnglish } from '../model/messages/message.ts';
import { decodeField } from '../net/form.ts';

export const maxListenedKeys = 10_000;
const maxSharedLength = 4096;

/** A key as Nacos spells it: the tenant may be blank. */
export interface NacosKey {
  readonly dataId: string;
  readonly group: string;
  readonly tenant: string;
}

export interface ListenContext extends NacosKey {
  readonly md5: string;
}

/** Takes the form field's value, which some clients encode twice. */
export function decodeListening(field: string): ListenContext[] {
  const records = decodeField(field)
    .split('\x01', maxListenedKeys + 2)
    .slice(0, -1);
  if (records.length === 0 || records.length > maxListenedKeys) throw invalidProbe();
  // A piece of a string keeps the whole alive, and the trace keeps pieces of every poll.
  return (field.length > maxSharedLength ? structuredClone(records) : records).map((record) => {
    const [dataId = '', group = '', md5, tenant = '', extra] = record.split('\x02', 5);
    if (md5 === undefined || extra !== undefined) throw invalidProbe();
    return { dataId, group, md5, tenant };
  });
}

export function encodeListening(contexts: readonly ListenContext[]): string {
  return contexts.map(({ dataId, group, md5, tenant }) => record([dataId, group, md5], tenant)).join('');
}

export function encodeChanged(keys: readonly NacosKey[]): string {
  return `${encodeURIComponent(keys.map(({ dataId, group, tenant }) => record([dataId, group], tenant)).join(''))}\n`;
}

export function decodeChanged(body: string): NacosKey[] {
  return decodeField(body.trim())
    .split('\x01')
    .slice(0, -1)
    .map((text) => {
      const [dataId = '', group = '', tenant = ''] = text.split('\x02');
      return { dataId, group, tenant };
    });
}

/** How Nacos names a key in one string: `dataId+group[+tenant]`. */
export function groupKey({ dataId, group, tenant }: NacosKey): string {
  const parts = tenant === '' ? [dataId, group] : [dataId, group, tenant];
  return parts.map((part) => part.replaceAll('%', '%25').replaceAll('+', '%2B')).join('+');
}

function record(fields: readonly string[], tenant: string): string {
  return `${fields.join('\x02')}${tenant === '' ? '' : `\x02${tenant}`}\x01`;
}

function invalidProbe(): ConfdeskError {
  return new ConfdeskError('invalid', inEnglish('invalid probeModify'));
}
