import { api } from '../api/index.ts';
import { toast } from '../kit/index.ts';

/** Announces a change, with a button that takes it back. */
export function announce(message: string, { undo }: { undo: string }): void {
  toast(message, { undo: () => api.configs.undo.mutate({ undo }) });
}
