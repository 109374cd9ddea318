/** Each switch is a provide-data record with a processor, which turns the record's text into state or refuses it. */
import { isIP } from 'node:net';
import { ConfdeskError, describeFailure } from '../../model/errors.ts';

export interface Blacklist {
  readonly publishers: ReadonlySet<string>;
  readonly subscribers: ReadonlySet<string>;
}

export interface SwitchState {
  readonly stopPush: boolean;
  /** Addresses that get pushes despite the stop. */
  readonly pushExempt: ReadonlySet<string>;
  readonly blacklist: Blacklist;
  /** Whether a heartbeat renews its instance's lease. */
  readonly renewal: boolean;
  /** Whether silence ends a lease or a connection. */
  readonly expiry: boolean;
}

export type SettingName = keyof SwitchState;
/** The exemptions only qualify the stop. */
export type SwitchName = Exclude<SettingName, 'pushExempt'>;

export interface Processor<Value> {
  readonly dataId: string;
  readonly initial: Value;
  parse(data: string): Value;
  format(value: Value): string;
  /** Whether it changes how the server behaves. */
  isActive(value: Value): boolean;
}

function flag(dataId: string, initial: boolean): Processor<boolean> {
  return {
    dataId,
    initial,
    parse(data) {
      const word = data.trim().toLowerCase();
      if (word !== 'true' && word !== 'false') throw refused(`${dataId} must be true or false.`);
      return word === 'true';
    },
    format: String,
    isActive: (value) => value !== initial,
  };
}

/** Despite its name, the second matches whole addresses too. */
const publishersKey = 'FORBIDDEN_PUB';
const subscribersKey = 'FORBIDDEN_SUB_BY_PREFIX';
const addressesKey = 'IP_FULL';

const blacklist: Processor<Blacklist> = {
  dataId: 'session.blacklist.data',
  initial: { publishers: new Set(), subscribers: new Set() },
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
  isActive: ({ publishers, subscribers }) => publishers.size + subscribers.size > 0,
};

const pushExempt: Processor<ReadonlySet<string>> = {
  dataId: 'session.push.switch.gray.open',
  initial: new Set(),
  parse: (data) => addresses(data === '' ? [] : fieldsOf(parseJson(data), ['ips']).ips),
  format: (ips) => (ips.size === 0 ? '' : JSON.stringify({ ips: [...ips] })),
  isActive: () => false,
};

export const processors: { readonly [Name in SettingName]: Processor<SwitchState[Name]> } = {
  stopPush: flag('session.stop.push.data.switch', false),
  pushExempt,
  blacklist,
  renewal: flag('session.enable.datum.renew.switch', true),
  expiry: flag('data.enable.datum.expire.switch', true),
};

export const settingNames = Object.keys(processors) as SettingName[];

/** Where a request came from, and the address that its sender states as its own. */
export interface Origin {
  readonly address: string;
  readonly ip?: string;
}

export function isListed(list: ReadonlySet<string>, { address, ip = address }: Origin): boolean {
  return list.has(address) || list.has(ip);
}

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
  return new Set(
    list.map((item: unknown) => {
      if (typeof item === 'string' && isIP(item)) return item;
      throw refused(`${JSON.stringify(item).slice(0, 60)} is not a whole IP address.`);
    }),
  );
}

function refused(problem: string): ConfdeskError {
  return new ConfdeskError('invalid', `${problem} The switch keeps its value.`, { field: 'data' });
}
