import { useEventListener } from '@vueuse/core';
import { defineStore } from 'pinia';
import { shallowReactive, watch } from 'vue';
import { keyId, type ConfigKey } from '../../server/model/config-key.ts';
import { useConnection } from '../api/connection.ts';
import { failureOf } from '../api/failure.ts';
import { api } from '../api/index.ts';
import { toast } from '../kit/index.ts';
import { t } from './messages.ts';

export interface Edit {
  readonly text: string;
  /** The release that the edit started from; empty if there was none. */
  readonly baseMd5: string;
}

/** The server's draft that an edit was typed over. Without one, `md5` is empty and `text` is the release's. */
export interface SeenDraft {
  readonly md5: string;
  readonly text: string;
}

export interface UnsavedEdit extends Edit {
  readonly key: ConfigKey;
  readonly over: SeenDraft;
}

/** Resolves with whether the view now shows the saved draft by itself. */
type Viewer = (md5: string, text: string) => Promise<boolean>;

const restBeforeSaving = (text: string): number => 400 + text.length / 4000;

/** Edits on their way to the server, which keeps them as drafts. They wait here while it is stopped. */
export const useDrafts = defineStore('config-drafts', () => {
  const connection = useConnection();
  const unsaved = shallowReactive(new Map<string, UnsavedEdit>());
  const failures = shallowReactive(new Map<string, unknown>());
  const viewers = new Map<string, Viewer>();
  const timers = new Map<string, number>();
  let saving: Promise<unknown> = Promise.resolve();

  /** The server takes it only while its draft is still `over`. */
  function change(key: ConfigKey, { text, baseMd5 }: Edit, over: SeenDraft): void {
    const id = keyId(key);
    unsaved.set(id, { text, baseMd5, key, over });
    clearTimeout(timers.get(id));
    timers.set(
      id,
      window.setTimeout(() => saveQuietly(key), restBeforeSaving(text)),
    );
  }

  /** Changes the draft, with an Undo that is refused once anyone has changed it again. */
  function replace(key: ConfigKey, message: string, before: Edit, after: Edit, over: SeenDraft): void {
    change(key, after, over);
    async function undo(): Promise<void> {
      const stored = unsaved.has(keyId(key)) ? undefined : await storedDraft(key);
      const local = unsaved.get(keyId(key));
      const text = (local ?? stored)?.text;
      if (text !== undefined && text !== after.text) throw new Error(t('draftUndoRefused', { ...key }));
      change(key, before, local?.over ?? stored ?? { md5: '', text: after.text });
    }
    toast(message, { undo });
  }

  async function storedDraft(key: ConfigKey): Promise<SeenDraft | undefined> {
    const { draft, texts } = await api.configs.open.query({ ...key, have: [] });
    return draft && { md5: draft.md5, text: texts[draft.md5] ?? '' };
  }

  /** Whether the server refused the edit because someone else changed the draft. */
  function clashes(key: ConfigKey): boolean {
    return failureOf(failures.get(keyId(key)))?.code === 'conflict';
  }

  async function send(id: string): Promise<void> {
    const edit = unsaved.get(id);
    if (!edit) return;
    const { key, text, baseMd5, over } = edit;
    try {
      const { md5 } = await api.configs.saveDraft.mutate({ ...key, content: text, baseMd5, seenMd5: over.md5 });
      failures.delete(id);
      unsaved.set(id, { ...(unsaved.get(id) ?? edit), over: { md5, text } });
      const shown = (await viewers.get(id)?.(md5, text)) ?? true;
      const latest = unsaved.get(id);
      if (shown && latest?.text === text && latest.baseMd5 === baseMd5) unsaved.delete(id);
    } catch (error) {
      const known = clashes(key);
      failures.set(id, error);
      if (!known && clashes(key) && !viewers.has(id)) toast(t('draftClash', { ...key }), { tone: 'danger' });
      throw error;
    }
  }

  /** One at a time, so that an older text never lands after a newer one. */
  function save(key: ConfigKey): Promise<void> {
    const saved = saving.then(() => send(keyId(key)));
    saving = saved.catch(() => undefined);
    return saved;
  }

  /** The editor shows a failure. */
  function saveQuietly(key: ConfigKey): void {
    if (connection.state === 'open') save(key).catch(() => undefined);
  }

  /** Call it before an action that moves or deletes drafts. An edit that cannot be saved stays here. */
  async function saveAll(): Promise<void> {
    await Promise.allSettled(Array.from(unsaved.values(), ({ key }) => save(key)));
  }

  function view(key: ConfigKey, viewer: Viewer): () => void {
    const id = keyId(key);
    viewers.set(id, viewer);
    return () => {
      if (viewers.get(id) === viewer) viewers.delete(id);
      saveQuietly(key);
    };
  }

  const saveAllQuietly = (): void => unsaved.forEach(({ key }) => saveQuietly(key));
  watch(() => connection.state, saveAllQuietly);
  useEventListener('blur', saveAllQuietly);
  useEventListener('beforeunload', (event) => {
    saveAllQuietly();
    if (unsaved.size > 0) event.preventDefault();
  });
  return { unsaved, failures, change, replace, clashes, save, saveQuietly, saveAll, view };
});
