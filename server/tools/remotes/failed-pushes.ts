import type { Collection } from '../../core/collection.ts';
import type { Core } from '../../core/index.ts';
import type { PushFailure } from '../../model/remote-changes.ts';

/** By remote, the configs whose last push failed. They are stored until dismissed, since nobody may be watching. */
export function failedPushes(core: Core): Collection<readonly PushFailure[]> {
  return core.collection('remote-failed-pushes');
}
