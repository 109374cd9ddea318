/** How SOFARegistry spells each switch: its record's dataId, and a processor between the record's text and the value. */
import {
  checkAddress,
  pollIntervalRange,
  type Blacklist,
  type SettingName,
  type SwitchState,
} from '../../core/switches/state.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import { serviceId, type ServiceKey } from '../../model/service.ts';
import { dataInfoId, fromServiceKey, parseDataInfoId, toServiceKey } from './keys.ts';

export interface Processor<Value> {
  readonly dataId: string;
  /** Throws on text that is not a value of this switch. */
  parse(data: string): Value;
  format(value: Value): string;
}

function flag(dataId: string): Processor<boolean> {
  return {
    dataId,
    parse(data) {
      const word = data.trim().toLowerCase();
      if (word !== 'true' && word !== 'false') throw refused(say('services.sofa-not-boolean', { dataId }));
      return word === 'true';
    },
    format: String,
  };
}

/** Despite its name, the second matches whole addresses too. */
const publishersKey = 'FORBIDDEN_PUB';
const subscribersKey = 'FORBIDDEN_SUB_BY_PREFIX';
const addressesKey = 'IP_FULL';

const blacklist: Processor<Blacklist> = {
  dataId: 'session.blacklist.data',
  parse(data) {
    const lists = fieldsOf(parseJson(data), [publishersKey, subscribersKey]);
    const list = (key: string): Set<string> => addresses(fieldsOf(lists[key] ?? {}, [addressesKey])[addressesKey]);
    return { publishers: list(publishersKey), subscribers: list(subscribersKey) };
  },
  format: ({ publishers, subscribers }) =>
    JSON.stringify({
      [publishersKey]: { [addressesKey]: [...publishers] },
      [subscribersKey]: { [addressesKey]: [...subscribers] },
    }),
};

/** An entry that is no dataInfoId names no service. */
const serviceBlacklist: Processor<ReadonlyMap<string, ServiceKey>> = {
  dataId: 'session.dataid.blacklist',
  parse(data) {
    const keys = parseStrings(data).flatMap((id) => parseDataInfoId(id) ?? []);
    return new Map(keys.map(toServiceKey).map((key) => [serviceId(key), key]));
  },
  format: (services) => JSON.stringify([...services.values()].map((key) => dataInfoId(fromServiceKey(key)))),
};

const pushExempt: Processor<ReadonlySet<string>> = {
  dataId: 'session.push.switch.gray.open',
  parse: (data) => addresses(data === '' ? [] : fieldsOf(parseJson(data), ['ips']).ips),
  format: (ips) => (ips.size === 0 ? '' : JSON.stringify({ ips: [...ips] })),
};

const pollIntervalMs: Processor<number> = {
  dataId: 'nacos.fixed.polling.interval',
  parse(data) {
    const [ms, { min, max }] = [Number(data), pollIntervalRange];
    if (Number.isInteger(ms) && ms >= min && ms <= max) return ms;
    throw refused(say('services.sofa-bad-interval', { min: String(min), max: String(max) }));
  },
  format: String,
};

export const processors: { readonly [Name in SettingName]: Processor<SwitchState[Name]> } = {
  stopPush: flag('session.stop.push.data.switch'),
  pushExempt,
  blacklist,
  serviceBlacklist,
  renewal: flag('session.enable.datum.renew.switch'),
  expiry: flag('data.enable.datum.expire.switch'),
  fixedPolling: flag('nacos.fixed.polling.switch'),
  pollIntervalMs,
};

/** For the records that hold a JSON array of strings. The refusal quotes nothing, since they may be tokens. */
export function parseStrings(data = '[]'): string[] {
  try {
    const list: unknown = JSON.parse(data);
    if (Array.isArray(list) && list.every((item) => typeof item === 'string')) return list;
  } catch {
    // Refused below.
  }
  throw new ConfdeskError('invalid', say('services.sofa-not-strings'), { field: 'data' });
}

function parseJson(data: string): unknown {
  try {
    return JSON.parse(data.trim());
  } catch {
    throw refused(say('services.sofa-not-json'));
  }
}

/** A misspelt key is refused: ignoring it would clear the list that it was meant to fill. */
function fieldsOf(value: unknown, known: readonly string[]): Record<string, unknown> {
  if (typeof value !== 'object' || !value || Array.isArray(value) || Object.keys(value).some((k) => !known.includes(k)))
    throw refused(say('services.sofa-unknown-keys', { keys: known.join(', ') }));
  return value as Record<string, unknown>;
}

function addresses(list: unknown = []): Set<string> {
  if (!Array.isArray(list)) throw refused(say('services.sofa-not-addresses'));
  return new Set(list.map(checkAddress));
}

function refused(problem: Message): ConfdeskError {
  return new ConfdeskError('invalid', say('services.sofa-switch-kept', { problem }), { field: 'data' });
}
