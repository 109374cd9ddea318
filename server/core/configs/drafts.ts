import { keyId, keyOf, sayKey, type ConfigKey } from '../../model/config-key.ts';
import { consoleAuthor } from '../../model/config.ts';
import { ConfdeskError, type Log } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { md5Of } from '../../runtime/md5.ts';
import type { Changes } from '../changes.ts';
import type { Configs } from './configs.ts';
import type { ConfigEditor } from './editor.ts';
import { checkText } from './validation.ts';

/** What one draft may add to the journal, on average: a 5 MB text is written about twice a minute. */
const charactersPerMs = 200;

export interface DraftText {
  readonly content: string;
  readonly baseMd5: string;
}

type HashedDraft = DraftText & { readonly md5: string };

interface Throttle {
  readonly key: ConfigKey;
  /** Absent once a write has failed, so that the next save is tried at once and its failure is seen. */
  timer?: NodeJS.Timeout;
  /** The latest text, if it is not on disk yet. */
  pending?: HashedDraft;
}

/**
 * Saves a draft at once, then throttles that config's saves for a time that grows with the text. Text that arrives
 * meanwhile is pending in memory, and is written when the time is up or the server stops.
 */
export class Drafts {
  private readonly throttles = new Map<string, Throttle>();
  private lastSave: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly configs: Configs,
    private readonly changes: Changes,
    private readonly log: Log,
  ) {}

  /** The latest draft, pending or saved. Call `text` before any `await`: a later save may remove that text. */
  get(key: ConfigKey): { md5: string; baseMd5: string; text: () => string } | undefined {
    const pending = this.throttles.get(keyId(key))?.pending;
    if (pending) return { md5: pending.md5, baseMd5: pending.baseMd5, text: () => pending.content };
    const draft = this.configs.get(key)?.draft;
    return draft && { md5: draft.md5, baseMd5: draft.baseMd5, text: () => this.configs.text(draft) };
  }

  /**
   * Resolves with the text's MD5. Text that equals the formal release discards the draft. `seenMd5` is that of the draft
   * that the writer last saw, or empty for none: the save is refused if it would replace any other text.
   */
  save(key: ConfigKey, text: DraftText, seenMd5?: string): Promise<string> {
    // One at a time, so that each is checked against the one before it.
    const saved = this.lastSave.then(() => this.saveNow(key, text, seenMd5));
    this.lastSave = saved.catch(() => undefined);
    return saved;
  }

  /** Writes pending text, for some configs or for all. Call it before changing configs that may have drafts. */
  async flush(keys?: readonly ConfigKey[]): Promise<void> {
    const throttles = keys?.map((key) => this.throttles.get(keyId(key))) ?? [...this.throttles.values()];
    await Promise.all(throttles.flatMap((each) => (each?.pending ? this.write(each.key, each.pending) : [])));
  }

  async close(): Promise<void> {
    await this.lastSave;
    await this.flush().catch((error: unknown) => this.log('A draft could not be saved.', error));
    for (const { timer } of this.throttles.values()) clearTimeout(timer);
  }

  private async saveNow(key: ConfigKey, { content, baseMd5 }: DraftText, seenMd5?: string): Promise<string> {
    checkText(content);
    const draft = { content, baseMd5, md5: md5Of(content) };
    const throttle = this.throttles.get(keyId(key));
    const config = this.configs.get(key);
    const refuseUnseen = (md5: string | undefined): void => {
      if (seenMd5 === undefined || md5 === undefined || md5 === seenMd5 || md5 === draft.md5) return;
      throw new ConfdeskError('conflict', say('configs.draft-changed', { key: sayKey(key) }));
    };
    refuseUnseen(this.get(key)?.md5);
    if (throttle?.timer && config?.draft && draft.md5 !== config.formal?.md5 && content !== '') {
      throttle.pending = draft;
      this.changes.mark('configs');
    } else {
      // Again in the transaction, since a move or an undo that is still being saved may bring another draft.
      await this.write(keyOf(key), draft, (md5) => md5 !== config?.draft?.md5 && refuseUnseen(md5));
    }
    return draft.md5;
  }

  private async write(key: ConfigKey, draft: HashedDraft, check?: (md5: string | undefined) => unknown): Promise<void> {
    const id = keyId(key);
    const earlier = this.throttles.get(id);
    clearTimeout(earlier?.timer);
    const timer = setTimeout(
      () => this.endThrottle(key),
      Math.max(100, draft.content.length / charactersPerMs),
    ).unref();
    // Pending text stays readable until the disk has it.
    const throttle: Throttle = { key, timer, pending: earlier?.pending && draft };
    this.throttles.set(id, throttle);
    try {
      await this.configs.edit(consoleAuthor, (editor) => {
        check?.(editor.get(key)?.draft?.md5);
        saveOrDiscard(editor, key, draft);
      });
    } catch (error) {
      clearTimeout(timer);
      throttle.timer = undefined;
      throw error;
    }
    const latest = this.throttles.get(id);
    if (latest?.pending === draft) latest.pending = undefined;
  }

  private endThrottle(key: ConfigKey): void {
    if (!this.throttles.get(keyId(key))?.pending) this.throttles.delete(keyId(key));
    else this.flush([key]).catch((error: unknown) => this.log('A draft could not be saved yet.', error));
  }
}

function saveOrDiscard(editor: ConfigEditor, key: ConfigKey, { content, baseMd5, md5 }: HashedDraft): void {
  const { formal, draft } = editor.get(key) ?? {};
  if (formal ? formal.md5 === md5 : content === '') editor.discardDraft(key);
  else editor.saveDraft(key, content, baseMd5, draft?.details);
}
