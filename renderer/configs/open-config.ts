import { computed, onScopeDispose, reactive, watch } from 'vue';
import { keyId, type ConfigKey } from '../../server/model/config-key.ts';
import { typeFromExtension, type ConfigType } from '../../server/model/config-type.ts';
import { api, useLive, type Live, type Outputs } from '../api/index.ts';
import { useDrafts, type Edit, type SeenDraft, type UnsavedEdit } from '../editing/drafts.ts';

export interface Stored extends Omit<Outputs['configs']['open'], 'texts' | 'draft'> {
  /** Of the formal release; empty if there is none. */
  content: string;
  draft: (Edit & SeenDraft) | undefined;
}

export interface OpenConfig {
  readonly key: ConfigKey;
  readonly live: Live<Stored>;
  readonly type: ConfigType;
  readonly published: { readonly content: string; readonly md5: string };
  /** Absent while the text is the published one. */
  readonly edit: Edit | undefined;
  text: string;
  /** Someone published or deleted it after the edit began. */
  readonly overtaken: boolean;
  /** The server's draft that the shown text is, or was typed over. */
  readonly over: SeenDraft;
  /** Another window changed the draft, so the server refused this window's edit. */
  readonly clash: { readonly mine: UnsavedEdit; readonly theirs: Edit & SeenDraft } | undefined;
  /** Makes `text` an edit of the current release. */
  rebase(text: string): void;
}

/** One config as the editor sees it: the release, and over it the draft. */
export function useOpenConfig(key: ConfigKey): OpenConfig {
  const drafts = useDrafts();
  /** By MD5, so that a text crosses the wire once however often others publish. */
  const held = new Map<string, string>();

  const live = useLive(['configs'], async (): Promise<Stored> => {
    const had = new Map(held);
    const { texts, draft, ...rest } = await api.configs.open.query({ ...key, have: [...had.keys()] });
    for (const md5 of had.keys()) held.delete(md5);
    const textOf = (md5: string): string => {
      const text = texts[md5] ?? had.get(md5) ?? '';
      held.set(md5, text);
      return text;
    };
    return {
      ...rest,
      content: rest.formal ? textOf(rest.formal.md5) : '',
      draft: draft && { ...draft, text: textOf(draft.md5) },
    };
  });
  onScopeDispose(
    drafts.view(key, async (md5, text) => {
      held.set(md5, text);
      await live.reload();
      return live.state === 'ready';
    }),
  );

  const published = computed(() => ({ content: live.data?.content ?? '', md5: live.data?.formal?.md5 ?? '' }));
  const edit = computed(() => {
    const latest = drafts.unsaved.get(keyId(key)) ?? live.data?.draft;
    return latest?.text === published.value.content ? undefined : latest;
  });
  const over = computed(
    () => drafts.unsaved.get(keyId(key))?.over ?? live.data?.draft ?? { md5: '', text: published.value.content },
  );
  const clash = computed(() => {
    const [mine, theirs] = [drafts.unsaved.get(keyId(key)), live.data?.draft];
    return mine && theirs && drafts.clashes(key) && mine.over.md5 !== theirs.md5 ? { mine, theirs } : undefined;
  });
  // The draft that was in the way may have been published or discarded.
  watch(
    () => live.data && (live.data.draft?.md5 ?? ''),
    () => drafts.clashes(key) && drafts.saveQuietly(key),
  );
  return reactive({
    key,
    live,
    type: computed(() => live.data?.details?.type ?? typeFromExtension(key.dataId)),
    published,
    edit,
    over,
    clash,
    text: computed({
      get: () => edit.value?.text ?? published.value.content,
      set: (text) => drafts.change(key, { text, baseMd5: edit.value?.baseMd5 ?? published.value.md5 }, over.value),
    }),
    overtaken: computed(() => edit.value !== undefined && edit.value.baseMd5 !== published.value.md5),
    rebase: (text: string) => drafts.change(key, { text, baseMd5: published.value.md5 }, over.value),
  });
}
