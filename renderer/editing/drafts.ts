import { useEventListener } from '@vueuse/core';
import { defineStore } from 'pinia';
import { shallowReactive, watch } from 'vue';
import { keyId, type ConfigKey } from '../../server/model/config-key.ts';
import { useConnection } from '../api/connection.ts';
import { api } from '../api/index.ts';
import { desktop } from '../kit/index.ts';

export interface Edit {
  readonly text: string;
  /** The release that the edit started from; empty if there was none. */
  readonly baseMd5: string;
}

/** Resolves with whether the view now shows the saved draft by itself. */
type Viewer = (md5: string, text: string) => Promise<boolean>;

const restBeforeSaving = (text: string): number => 400 + text.length / 4000;

/** Edits on their way to the server, which keeps them as drafts. They wait here while it is stopped. */
export const useDrafts = defineStore('config-drafts', () => {
  const connection = useConnection();
  const unsaved = shallowReactive(new Map<string, Edit & { key: ConfigKey }>());
  const failures = shallowReactive(new Map<string, unknown>());
  const viewers = new Map<string, Viewer>();
  const timers = new Map<string, number>();
  let saving: Promise<unknown> = Promise.resolve();

  function change(key: ConfigKey, edit: Edit): void {
    const id = keyId(key);
    unsaved.set(id, { ...edit, key });
    clearTimeout(timers.get(id));
    timers.set(
      id,
      window.setTimeout(() => saveQuietly(key), restBeforeSaving(edit.text)),
    );
  }

  async function send(id: string): Promise<void> {
    const edit = unsaved.get(id);
    if (!edit) return;
    try {
      const { md5 } = await api.configs.saveDraft.mutate({ ...edit.key, content: edit.text, baseMd5: edit.baseMd5 });
      failures.delete(id);
      const shown = (await viewers.get(id)?.(md5, edit.text)) ?? true;
      if (shown && unsaved.get(id) === edit) unsaved.delete(id);
    } catch (error) {
      failures.set(id, error);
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
    // The desktop window shows no question here; it would just refuse to close.
    if (unsaved.size > 0 && !desktop) event.preventDefault();
  });
  return { unsaved, failures, change, save, saveAll, view };
});
