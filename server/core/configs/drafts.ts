import { keyId, keyOf, type ConfigKey } from '../../model/config-key.ts';
import { consoleAuthor } from '../../model/config.ts';
import { md5Of } from '../../runtime/md5.ts';
import type { Tool, ToolHost } from '../../tools/toolbox.ts';
import type { Core } from '../index.ts';
import type { ConfigEditor } from './editor.ts';
import { checkText } from './validation.ts';

/** What one draft may add to the journal, on average: a 5 MB text is written about twice a minute. */
const charactersPerMs = 200;

export interface DraftText {
  readonly content: string;
  readonly baseMd5: string;
}

type Held = DraftText & { readonly md5: string };

interface Rest {
  readonly key: ConfigKey;
  /** Absent once a write has failed, so that the next save is tried at once and its failure is seen. */
  timer?: NodeJS.Timeout;
  held?: Held;
}

/**
 * Saves drafts at once, but then rests for a time that grows with the text. What arrives during the rest is held
 * in memory, and written when the rest ends or the server stops.
 */
export class Drafts implements Tool {
  private readonly core: Core;
  private readonly resting = new Map<string, Rest>();

  constructor({ core }: ToolHost) {
    this.core = core;
  }

  /** The latest draft. Read its text in the same step. */
  get(key: ConfigKey): { md5: string; baseMd5: string; text: () => string } | undefined {
    const held = this.resting.get(keyId(key))?.held;
    if (held) return { md5: held.md5, baseMd5: held.baseMd5, text: () => held.content };
    const draft = this.core.configs.get(key)?.draft;
    return draft && { md5: draft.md5, baseMd5: draft.baseMd5, text: () => this.core.configs.text(draft) };
  }

  /** Resolves with the text's MD5. Text that equals the release ends the draft. */
  async save(key: ConfigKey, { content, baseMd5 }: DraftText): Promise<string> {
    checkText(content);
    const draft = { content, baseMd5, md5: md5Of(content) };
    const rest = this.resting.get(keyId(key));
    const config = this.core.configs.get(key);
    if (rest?.timer && config?.draft && draft.md5 !== config.formal?.md5 && content !== '') {
      rest.held = draft;
      this.core.changes.mark('configs');
    } else {
      await this.write(keyOf(key), draft);
    }
    return draft.md5;
  }

  /** Writes what is held, for some configs or for all. Call it before changing configs that may have drafts. */
  async flush(keys?: readonly ConfigKey[]): Promise<void> {
    const rests = keys?.map((key) => this.resting.get(keyId(key))) ?? [...this.resting.values()];
    await Promise.all(rests.flatMap((rest) => (rest?.held ? this.write(rest.key, rest.held) : [])));
  }

  async close(): Promise<void> {
    await this.flush();
    for (const { timer } of this.resting.values()) clearTimeout(timer);
  }

  private async write(key: ConfigKey, draft: Held): Promise<void> {
    const id = keyId(key);
    const earlier = this.resting.get(id);
    clearTimeout(earlier?.timer);
    const timer = setTimeout(() => this.endRest(key), Math.max(100, draft.content.length / charactersPerMs)).unref();
    // Held text stays readable until the disk has it.
    const rest: Rest = { key, timer, held: earlier?.held && draft };
    this.resting.set(id, rest);
    try {
      await this.core.configs.edit(consoleAuthor, (editor) => store(editor, key, draft));
    } catch (error) {
      clearTimeout(timer);
      rest.timer = undefined;
      throw error;
    }
    const latest = this.resting.get(id);
    if (latest?.held === draft) latest.held = undefined;
  }

  private endRest(key: ConfigKey): void {
    if (!this.resting.get(keyId(key))?.held) this.resting.delete(keyId(key));
    else this.flush([key]).catch((error: unknown) => this.core.log('A draft could not be saved yet.', error));
  }
}

function store(editor: ConfigEditor, key: ConfigKey, { content, baseMd5, md5 }: Held): void {
  const { formal, draft } = editor.get(key) ?? {};
  if (formal ? formal.md5 === md5 : content === '') editor.discardDraft(key);
  else editor.saveDraft(key, content, baseMd5, draft?.details);
}
