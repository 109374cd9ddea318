import type { EventEmitter } from 'node:events';
import type { Client } from '../core/clients/client.ts';
import { isBehind, type Watch, type Watcher } from '../core/watch/hub.ts';
import { say } from '../model/messages/message.ts';
import { reportChanged } from './listens.ts';
import { givenUpAfterMs, type Caller } from './serve-call.ts';

/** One request, answered exactly once: by a change, by its timer, or to nobody if the client hangs up. */
export class Poll<Answer> implements Watcher {
  readonly watches = new Map<string, Watch>();
  readonly client: Client;
  private timer: NodeJS.Timeout | undefined;
  protected end: ((changed: readonly Watch[], hungUp?: boolean) => void) | undefined;

  constructor(
    protected readonly caller: Caller,
    private readonly encode: (changed: readonly Watch[]) => Answer,
    /** How many changes one answer can name. */
    private readonly maxChanges = Infinity,
  ) {
    this.client = caller.client;
  }

  answer(changed: readonly Watch[], hungUp = false): Answer {
    const { core, exchange } = this.caller;
    const named = changed.slice(0, this.maxChanges);
    reportChanged(core, named, exchange);
    if (hungUp) core.hub.release(this);
    else core.hub.releaseAnswered(this);
    return this.encode(named);
  }

  /** `response` emits `close` when the client hangs up. */
  hold(holdMs: number, response: EventEmitter): Promise<Answer> {
    const { core, client, exchange } = this.caller;
    this.expireIn(holdMs);
    // After a long injected delay the client's own timeout ends the poll, which is no sign that it has left.
    const mayTimeOut = core.now() - exchange.at >= givenUpAfterMs;
    core.clients.attach(client);
    return new Promise((resolve) => {
      response.on('close', () => this.end?.([], true));
      this.end = (changed, hungUp = false) => {
        this.end = undefined;
        clearTimeout(this.timer);
        if (hungUp) exchange.note = say('clients.connection-closed');
        resolve(this.answer(changed, hungUp && !mayTimeOut));
        core.clients.detach(client, hungUp && !mayTimeOut);
      };
    });
  }

  wake(watch: Watch): void {
    if (this.caller.core.faults.affects(this.client, 'drop-pushes')) {
      this.caller.exchange.note = say('clients.notice-dropped');
      this.caller.core.hub.dropped(watch);
      return;
    }
    const changed = this.behind();
    // None if the content changed and changed back.
    if (changed.length > 0) this.end?.(changed);
  }

  protected behind(): Watch[] {
    return [...this.watches.values()].filter(isBehind);
  }

  /** Replaces the earlier timer. */
  protected expireIn(ms: number): void {
    clearTimeout(this.timer);
    this.caller.exchange.heldUntil = this.caller.core.now() + ms;
    this.timer = setTimeout(() => this.expire(), ms);
  }

  protected expire(): void {
    this.end?.([]);
  }
}
