import { onScopeDispose, shallowRef, type ShallowRef } from 'vue';
import type { SourceKind } from '../../server/model/transfer.ts';
import { api } from '../api/index.ts';
import { toUpload, type Picked } from './picked.ts';

interface Staged {
  readonly id: string;
  readonly name: string;
  readonly kind: SourceKind;
}

/** Files that the server holds for a preview, until others replace them or the dialog closes. */
export function useStaged(): {
  staged: ShallowRef<Staged | undefined>;
  stage: (picked: Picked) => Promise<void>;
  clear: () => void;
} {
  const staged = shallowRef<Staged>();
  let generation = 0;
  // The server forgets them by itself in the end.
  const release = (id: string): void => void api.transfer.unstage.mutate({ id }).catch(() => undefined);

  function clear(): void {
    generation++;
    if (staged.value) release(staged.value.id);
    staged.value = undefined;
  }
  async function stage(picked: Picked): Promise<void> {
    clear();
    const asked = generation;
    const { id, kind } = await api.transfer.stage.mutate({ name: picked.name, files: await toUpload(picked) });
    if (asked === generation) staged.value = { id, name: picked.name, kind };
    else release(id);
  }
  onScopeDispose(clear);
  return { staged, stage, clear };
}
