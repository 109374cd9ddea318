import { isIP } from 'node:net';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { ServiceKey } from '../../model/service.ts';

export interface Blacklist {
  readonly publishers: ReadonlySet<string>;
  readonly subscribers: ReadonlySet<string>;
}

export interface SwitchState {
  readonly stopPush: boolean;
  /** Addresses that get pushes despite the stop. */
  readonly pushExempt: ReadonlySet<string>;
  readonly blacklist: Blacklist;
  /** Services whose instances are all hidden, by `serviceId`. */
  readonly serviceBlacklist: ReadonlyMap<string, ServiceKey>;
  /** Whether a heartbeat renews its instance's lease. */
  readonly renewal: boolean;
  /** Whether silence ends a lease or a connection. */
  readonly expiry: boolean;
  /** Whether Nacos's long polls are answered on a timer, and not when a config changes. */
  readonly fixedPolling: boolean;
  readonly pollIntervalMs: number;
}

export type SettingName = keyof SwitchState;
/** These two are no switches by themselves: they matter only while `stopPush` or `fixedPolling` is on. */
export type SwitchName = Exclude<SettingName, 'pushExempt' | 'pollIntervalMs'>;

/** SDKs give up on a poll after 30 s. */
export const pollIntervalRange = { min: 1000, max: 29_000 };

/** With these values the switches change nothing. */
export const initialState: SwitchState = {
  stopPush: false,
  pushExempt: new Set(),
  blacklist: { publishers: new Set(), subscribers: new Set() },
  serviceBlacklist: new Map(),
  renewal: true,
  expiry: true,
  fixedPolling: false,
  pollIntervalMs: 10_000,
};

export const settingNames = Object.keys(initialState) as SettingName[];

/** Whether the setting now changes how the server behaves. */
export function isActive(state: SwitchState, name: SettingName): name is SwitchName {
  if (name === 'blacklist') return state.blacklist.publishers.size + state.blacklist.subscribers.size > 0;
  if (name === 'serviceBlacklist') return state.serviceBlacklist.size > 0;
  return name !== 'pushExempt' && name !== 'pollIntervalMs' && state[name] !== initialState[name];
}

/** Where a request came from, and the address that its sender states as its own. */
export interface Origin {
  readonly address: string;
  readonly ip?: string;
}

export function isListed(list: ReadonlySet<string>, { address, ip = address }: Origin): boolean {
  return list.has(address) || list.has(ip);
}

/** Lists match whole addresses, so a prefix or a pattern is refused. */
export function checkAddress(item: unknown): string {
  if (typeof item === 'string' && isIP(item)) return item;
  const address = JSON.stringify(item).slice(0, 60);
  throw new ConfdeskError('invalid', say('net.switch-bad-address', { address }), { field: 'data' });
}
