import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { Changes } from '../changes.ts';

/** The kinds of request that can be limited, on every protocol. */
export const ratePoints = [
  'ConfigQuery',
  'ConfigListen',
  'ConfigPublish',
  'ConfigRemove',
  'NamingRegister',
  'NamingQuery',
  'NamingSubscribe',
] as const;
export type RatePoint = (typeof ratePoints)[number];

interface Window {
  readonly perSecond: number;
  second: number;
  used: number;
}

/** Requests per second for all clients together. None by default, and none survives a restart. */
export class RateLimits {
  private readonly windows = new Map<RatePoint, Window>();

  constructor(
    private readonly changes: Changes,
    private readonly now: () => number,
  ) {}

  list(): { point: RatePoint; perSecond: number }[] {
    return [...this.windows].map(([point, { perSecond }]) => ({ point, perSecond }));
  }

  set(point: RatePoint, perSecond: number | undefined): void {
    if (perSecond === undefined) this.windows.delete(point);
    else this.windows.set(point, { perSecond, second: 0, used: 0 });
    this.changes.mark('faults');
  }

  clear(): void {
    this.windows.clear();
    this.changes.mark('faults');
  }

  /** Counts one request, and throws if it is one too many. */
  take(point: RatePoint): void {
    const window = this.windows.get(point);
    if (!window) return;
    const second = Math.floor(this.now() / 1000);
    if (window.second !== second) Object.assign(window, { second, used: 0 });
    if (++window.used > window.perSecond) {
      throw new ConfdeskError('throttled', say('clients.rate-limited', { point, perSecond: window.perSecond }), {
        point,
      });
    }
  }
}
