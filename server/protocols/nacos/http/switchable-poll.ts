import type { EventEmitter } from 'node:events';
import type { Watch } from '../../../core/watch/hub.ts';
import { Poll } from '../../held-poll.ts';
import type { Reply } from '../../http-route.ts';

/** A long poll that follows the fixed-polling switch, also while it is held. Under it, only the timer answers. */
export class SwitchablePoll extends Poll<Reply> {
  private heldAt = 0;
  /** The hold without the switch. The interval never outlasts it, or the client would give up first. */
  private ownHoldMs = 0;

  get isFixed(): boolean {
    return this.caller.core.switches.state.fixedPolling;
  }

  override hold(holdMs: number, response: EventEmitter): Promise<Reply> {
    this.heldAt = performance.now();
    this.ownHoldMs = holdMs;
    return super.hold(this.holdMs(), response);
  }

  override wake(watch: Watch): void {
    if (!this.isFixed) super.wake(watch);
  }

  retime(): void {
    this.expireIn(Math.max(0, Math.round(this.heldAt + this.holdMs() - performance.now())));
    if (!this.isFixed) for (const watch of this.behind()) this.caller.core.hub.retry(watch);
  }

  protected override expire(): void {
    const { hub, pushes } = this.caller.core;
    const changed = this.isFixed && !hub.holdsBack(this.client) ? this.behind() : [];
    for (const { holding } of changed) pushes.notifiedOnTimer(holding);
    this.end?.(changed);
  }

  private holdMs(): number {
    return this.isFixed ? Math.min(this.ownHoldMs, this.caller.core.switches.state.pollIntervalMs) : this.ownHoldMs;
  }
}
