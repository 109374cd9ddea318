import { randomUUID } from 'node:crypto';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { applyPlan, inverseOf, PartlyApplied, type Medium, type Plan, type Purpose } from './plan.ts';

/** For each kind of medium, this many previews and as many undos. */
const keptPerKind = 10;

interface Held {
  readonly purpose: Purpose;
  readonly medium: Medium<unknown, unknown>;
  readonly plan: Plan<unknown, unknown>;
}

/** The plans that wait for a person, in memory: previews to confirm, and undos. A page holds only the id. */
export class Plans {
  private readonly held = new Map<string, Held>();

  /** Keeps a plan while its preview is shown. Returns the id that `confirm` takes. */
  hold<Target, State>(medium: Medium<Target, State>, plan: Plan<Target, State>): string {
    return this.keep({ purpose: 'apply', medium, plan });
  }

  /** Applies a held plan, once. A plan that was refused stays held. */
  async confirm(id: string): Promise<{ undo: string }> {
    const held = this.take(id, 'apply');
    try {
      return await this.apply(held.medium, held.plan);
    } catch (error) {
      if (!(error instanceof PartlyApplied)) this.held.set(id, held);
      throw error;
    }
  }

  /** Applies a plan now. If only a part is written, the error's `facts.undo` takes that part back. */
  async apply<Target, State>(medium: Medium<Target, State>, plan: Plan<Target, State>): Promise<{ undo: string }> {
    try {
      return { undo: this.offerUndo(medium, await applyPlan(medium, plan)) };
    } catch (error) {
      if (error instanceof PartlyApplied) error.facts.undo = this.offerUndo<unknown, unknown>(medium, error.written);
      throw error;
    }
  }

  /** For steps that have been written. Returns the id that `undo` takes. */
  offerUndo<Target, State>(medium: Medium<Target, State>, written: Plan<Target, State>): string {
    return this.keep({ purpose: 'undo', medium, plan: inverseOf(written) });
  }

  /** After a failure the same id undoes whatever is left. */
  async undo(id: string): Promise<void> {
    const held = this.take(id, 'undo');
    try {
      await applyPlan(held.medium, held.plan, 'undo');
    } catch (error) {
      const undone = new Set(error instanceof PartlyApplied ? error.written.map(({ target }): unknown => target) : []);
      this.held.set(id, { ...held, plan: held.plan.filter(({ target }) => !undone.has(target)) });
      throw error;
    }
  }

  /** Frees a preview or an undo that nobody will ask for. */
  drop(id: string): void {
    this.held.delete(id);
  }

  /** Drops every preview and undo of one kind of medium. */
  forget(kind: string): void {
    for (const [id, { medium }] of this.held) if (medium.kind === kind) this.held.delete(id);
  }

  private keep(held: Held): string {
    const id = randomUUID();
    this.held.set(id, held);
    const alike = [...this.held].filter(
      ([, { purpose, medium }]) => purpose === held.purpose && medium.kind === held.medium.kind,
    );
    for (const [oldId] of alike.slice(0, -keptPerKind)) this.held.delete(oldId);
    return id;
  }

  /** Removes it before it runs, so that a double click cannot run it twice. */
  private take(id: string, purpose: Purpose): Held {
    const held = this.held.get(id);
    if (held?.purpose !== purpose) throw new ConfdeskError('not-found', say(`configs.${purpose}-expired`));
    this.held.delete(id);
    return held;
  }
}
