import { randomUUID } from 'node:crypto';
import { describeKey, keyId, keyOf, type ConfigKey } from '../../model/config-key.ts';
import { consoleAuthor, type StoredConfig } from '../../model/config.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { Configs } from './configs.ts';
import type { Drafts } from './drafts.ts';
import type { ConfigEditor } from './editor.ts';
import type { Namespace, Namespaces } from './namespaces.ts';
import { putBack } from './put-back.ts';

const keptSteps = 10;

interface Change {
  readonly key: ConfigKey;
  readonly before: StoredConfig | undefined;
  readonly after: StoredConfig | undefined;
  /** Of a draft that the change ended or replaced. History keeps the text of releases, but not of drafts. */
  readonly draftText: string | undefined;
}

interface Step {
  readonly changes: readonly Change[];
  readonly namespaces: readonly Namespace[];
}

/** Changes to configs that can be taken back whole, for as long as nobody has changed those configs again. */
export class Undoable {
  private readonly steps = new Map<string, Step>();

  constructor(
    private readonly configs: Configs,
    private readonly namespaces: Namespaces,
    private readonly drafts: Drafts,
  ) {}

  /** Runs `plan`, which may change only `keys` and remove only `removedNamespaces`, as one write. `undo` names the step. */
  async edit<Result extends object>(
    keys: readonly ConfigKey[],
    plan: (editor: ConfigEditor) => Result | Promise<Result>,
    removedNamespaces: readonly string[] = [],
  ): Promise<Result & { undo: string }> {
    const { configs, namespaces } = this;
    await this.drafts.flush(keys);
    const removed = removedNamespaces.flatMap((id) => namespaces.get(id) ?? []);
    const { result, changes } = await configs.editInSlices(consoleAuthor, async (editor) => {
      const result = await plan(editor);
      const changes = new Map<string, Change>();
      await inSlices(keys, (key) => {
        const [before, after] = [configs.get(key), editor.get(key)];
        if (after === before) return;
        const draftText = before?.draft && before.draft !== after?.draft ? configs.text(before.draft) : undefined;
        changes.set(keyId(key), { key: keyOf(key), before, after, draftText });
      });
      return { result, changes: [...changes.values()] };
    });
    const undo = randomUUID();
    this.steps.set(undo, { changes, namespaces: removed });
    for (const id of [...this.steps.keys()].slice(0, -keptSteps)) this.steps.delete(id);
    return { ...result, undo };
  }

  async undo(id: string): Promise<void> {
    const { configs, namespaces } = this;
    const step = this.steps.get(id);
    if (!step) throw new ConfdeskError('not-found', 'This can no longer be undone. Look in the history instead.');
    await this.drafts.flush(step.changes.map(({ key }) => key));
    await configs.editInSlices(consoleAuthor, async (editor) => {
      for (const { id, name, description } of step.namespaces)
        namespaces.ensure(editor.transaction, id, name, description);
      await inSlices(step.changes, ({ key, before, after, draftText }) => {
        const now = editor.get(key);
        const draftChanged = before?.draft !== after?.draft;
        if (now?.version !== after?.version || (draftChanged && now?.draft?.hash !== after?.draft?.hash)) {
          throw new ConfdeskError('conflict', `${describeKey(key)} was changed since, so nothing was undone.`);
        }
        putBack(editor, key, before, (content) => configs.text(content));
        if (before?.draft && draftText !== undefined)
          editor.saveDraft(key, draftText, before.draft.baseMd5, before.draft.details);
        else if (draftChanged) editor.discardDraft(key);
      });
    });
    this.steps.delete(id);
  }

  /** For when history is erased, which takes the text that a step would put back. */
  forgetSteps(): void {
    this.steps.clear();
  }
}
