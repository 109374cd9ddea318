import { keyId, keyOf, sayKey, type ConfigKey } from '../../model/config-key.ts';
import { consoleAuthor, type Author, type ContentRef } from '../../model/config.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { Transaction } from '../collection.ts';
import {
  actionOf,
  findMovedOn,
  fingerprintOf,
  refuseMovedOn,
  type Medium,
  type Plan,
  type Step,
} from '../plans/plan.ts';
import type { Plans } from '../plans/plans.ts';
import { fingerprintConfig, stateOf, type ConfigState, type ConfigTarget, type SeenConfig } from './config-state.ts';
import type { Configs } from './configs.ts';
import { removeAll } from './copy.ts';
import type { Drafts } from './drafts.ts';
import type { ConfigEditor } from './editor.ts';
import type { Namespaces } from './namespaces.ts';
import { putBack } from './put-back.ts';

const kind = 'configs';

export type ConfigPlan = Plan<ConfigTarget, ConfigState>;
type Edit<Result> = (editor: ConfigEditor) => Result | Promise<Result>;

export interface EditOptions {
  readonly author?: Author;
  /** The edit is refused if any of these no longer has its fingerprint, or if a key that is not among them exists. */
  readonly seen?: readonly SeenConfig[];
  /** Runs in the transaction of a confirmed preview, before the configs are written. For what is not a config. */
  readonly onConfirm?: (transaction: Transaction) => void;
  /** The same, in the transaction of the undo. */
  readonly onUndo?: (transaction: Transaction) => void;
  /** As `onUndo`, but after the configs are written. */
  readonly afterUndo?: (transaction: Transaction) => void;
}

/** A person's changes to configs. Each is an edit, from which a plan is derived for its preview and its undo. */
export class Edits {
  constructor(
    private readonly configs: Configs,
    private readonly namespaces: Namespaces,
    private readonly drafts: Drafts,
    private readonly plans: Plans,
  ) {}

  /** For a page to hold, and to send back in `seen`. Empty if there is no such config. */
  fingerprint(target: ConfigTarget): string {
    const saved = this.configs.get(target);
    const latest = this.drafts.get(target);
    const config =
      saved?.draft && latest
        ? { ...saved, draft: { ...saved.draft, md5: latest.md5, baseMd5: latest.baseMd5 } }
        : saved;
    return fingerprintOf({ fingerprint: fingerprintConfig }, stateOf(config, target));
  }

  /** What a page holds while it shows these configs. */
  async look(keys: readonly ConfigKey[], { ignoreDraft = false } = {}): Promise<SeenConfig[]> {
    const seen: SeenConfig[] = [];
    await inSlices(keys, (key) => seen.push(this.lookAt(key, { ignoreDraft })));
    return seen;
  }

  lookAt(key: ConfigKey, { ignoreDraft = false } = {}): SeenConfig {
    const target = { ...keyOf(key), ignoreDraft };
    return { ...target, fingerprint: this.fingerprint(target) };
  }

  /** Runs `edit`, which may change only `keys`, as one write. `undo` is for `Plans.undo`. */
  async edit<Result extends object>(
    keys: readonly ConfigKey[],
    edit: Edit<Result>,
    options: EditOptions = {},
  ): Promise<Result & { undo: string }> {
    await this.drafts.flush(keys);
    const { result, plan } = await this.configs.editInSlices(options.author ?? consoleAuthor, (editor) =>
      this.derivePlan(editor, keys, edit, options),
    );
    return { ...result, undo: this.plans.offerUndo(this.medium(keys, options), plan) };
  }

  /** Runs `edit` and saves nothing. `Plans.confirm(id)` then writes exactly the plan's configs, without running it again. */
  async preview<Result>(
    keys: readonly ConfigKey[],
    edit: Edit<Result>,
    options: EditOptions = {},
  ): Promise<{ id: string; plan: ConfigPlan; result: Result }> {
    await this.drafts.flush(keys);
    const { result, plan } = await this.configs.dryRun(options.author ?? consoleAuthor, async (editor) => {
      const { result, plan } = await this.derivePlan(editor, keys, edit, options);
      const texts = editor.transaction.texts();
      return { result, plan: plan.map((step) => ({ ...step, wanted: step.wanted && { ...step.wanted, texts } })) };
    });
    return { id: this.plans.hold(this.medium(keys, options), plan), plan, result };
  }

  /** The text of a release or draft in a plan's state. */
  text(state: ConfigState | undefined, content: ContentRef): string {
    try {
      return state?.texts?.get(content.hash) ?? this.configs.text(content);
    } catch (cause) {
      throw new ConfdeskError('not-found', say('configs.text-gone'), {}, { cause });
    }
  }

  /** Deletes its configs too. */
  removeNamespace(id: string, seen?: readonly SeenConfig[]): Promise<{ undo: string }> {
    const namespace = this.namespaces.get(id);
    const keys = this.configs.list(id);
    const remove = async (editor: ConfigEditor): Promise<object> => {
      await removeAll(editor, keys);
      this.namespaces.removeWithin(editor.transaction, id);
      return {};
    };
    return this.edit(keys, remove, {
      seen,
      onUndo: (transaction) => this.namespaces.ensure(transaction, id, namespace?.name, namespace?.description),
    });
  }

  /** Erases every version but the live ones, for good. Undos go too, since they would put back erased text. */
  async eraseHistory(keys: readonly ConfigKey[], seen?: readonly SeenConfig[]): Promise<void> {
    await this.configs.editInSlices(consoleAuthor, async (editor) => {
      await this.expectAsSeen(keys, seen);
      this.plans.forget(kind);
      await inSlices(keys, (key) => editor.forgetHistory(key));
    });
  }

  private async expectAsSeen(keys: readonly ConfigKey[], seen: readonly SeenConfig[] | undefined): Promise<void> {
    if (!seen) return;
    const expected = new Map<string, SeenConfig>();
    await inSlices(keys, (key) => expected.set(keyId(key), { ...keyOf(key), fingerprint: '' }));
    await inSlices(seen, (each) => expected.set(keyId(each), each));
    const moved = await findMovedOn(expected.values(), (each) => this.fingerprint(each) !== each.fingerprint);
    refuseMovedOn({ name: sayKey }, moved, 'apply');
  }

  private async derivePlan<Result>(
    editor: ConfigEditor,
    keys: readonly ConfigKey[],
    edit: Edit<Result>,
    options: EditOptions,
  ): Promise<{ result: Result; plan: ConfigPlan }> {
    const medium = this.medium(keys, options);
    await this.expectAsSeen(keys, options.seen);

    const result = await edit(editor);
    const steps = new Map<string, Step<ConfigTarget, ConfigState>>();
    await inSlices(keys, (key) => {
      const [before, after] = [this.configs.get(key), editor.get(key)];
      if (before === after) return;
      const target = { ...keyOf(key), ignoreDraft: before?.draft === after?.draft };
      const step = { target, seen: this.withDraftText(stateOf(before, target)), wanted: stateOf(after, target) };
      if (actionOf(medium, step) !== 'none') steps.set(keyId(key), step);
    });
    return { result, plan: [...steps.values()] };
  }

  private withDraftText(state: ConfigState | undefined): ConfigState | undefined {
    return state?.draft ? { ...state, texts: new Map([[state.draft.hash, this.configs.text(state.draft)]]) } : state;
  }

  private medium(
    keys: readonly ConfigKey[],
    { author = consoleAuthor, onConfirm, onUndo, afterUndo }: EditOptions,
  ): Medium<ConfigTarget, ConfigState> {
    // Callers may pass whole requests as keys, whose text an undo should not keep in memory.
    const bareKeys = keys.map(keyOf);
    return {
      kind,
      atomic: true,
      name: sayKey,
      fingerprint: fingerprintConfig,
      open: async (use, purpose) => {
        await this.drafts.flush(bareKeys);
        return this.configs.editInSlices(author, async (editor) => {
          (purpose === 'undo' ? onUndo : onConfirm)?.(editor.transaction);
          const result = await use({
            read: (target) => stateOf(editor.get(target), target),
            write: (step) => this.write(editor, step),
          });
          if (purpose === 'undo') afterUndo?.(editor.transaction);
          return result;
        });
      },
    };
  }

  private write(editor: ConfigEditor, { target, wanted }: Step<ConfigTarget, ConfigState>): ConfigState | undefined {
    putBack(editor, target, wanted, (content) => this.text(wanted, content));
    const draft = wanted?.draft;
    if (draft) editor.saveDraft(target, this.text(wanted, draft), draft.baseMd5, draft.details);
    else if (!target.ignoreDraft) editor.deleteDraft(target);
    return stateOf(editor.get(target), target);
  }
}
