/** How SOFARegistry spells each switch: its record's dataId, and a processor between the record's text and the value. */
import {
  checkAddress,
  pollIntervalRange,
  type Blacklist,
  type SettingName,
  type SwitchState,
} from '../../core/switches/state.ts';
import { ConfdeskError, describeFailure } from '../../model/errors.ts';
import { inEnglish } from '../../model/messages/message.ts';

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
      if (word !== 'true' && word !== 'false') throw refused(`${dataId} must be true or false.`);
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
    throw refused(`The interval must be from ${min} to ${max} milliseconds.`);
  },
  format: String,
};

export const processors: { readonly [Name in SettingName]: Processor<SwitchState[Name]> } = {
  stopPush: flag('session.stop.push.data.switch'),
  pushExempt,
  blacklist,
  renewal: flag('session.enable.datum.renew.switch'),
  expiry: flag('data.enable.datum.expire.switch'),
  fixedPolling: flag('nacos.fixed.polling.switch'),
  pollIntervalMs,
};

function parseJson(data: string): unknown {
  try {
    return JSON.parse(data.trim());
  } catch (error) {
    throw refused(`The value is not JSON: ${describeFailure(error)}.`);
  }
}

/** A misspelt key is refused: ignoring it would clear the list that it was meant to fill. */
function fieldsOf(value: unknown, known: readonly string[]): Record<string, unknown> {
  if (typeof value !== 'object' || !value || Array.isArray(value) || Object.keys(value).some((k) => !known.includes(k)))
    throw refused(`Expected a JSON object with no keys but ${known.join(' and ')}.`);
  return value as Record<string, unknown>;
}

function addresses(list: unknown = []): Set<string> {
  if (!Array.isArray(list)) throw refused('Expected a list of IP addresses.');
  return new Set(list.map(checkAddress));
}

function refused(problem: string): ConfdeskError {
  return new ConfdeskError('invalid', inEnglish(`${problem} The switch keeps its value.`), { field: 'data' });
}
