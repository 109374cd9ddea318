/** Which apps of a repository the changed keys of an edit reach. */
import { keyId, type ConfigKey } from '../../model/config-key.ts';
import { Workspace } from './project/workspace.ts';
import { previewRefresh, type RefreshPreview } from './refresh.ts';
import { startsIn, type AppReport, type RepositoryRequest } from './repository.ts';
import type { Surroundings } from './run.ts';

export interface ReachedApp extends Pick<AppReport, 'module' | 'profiles'> {
  /** `unknown` for an app of which it is not known whether it asks for the config. */
  readonly outcome: RefreshPreview['outcome'] | 'unknown';
  /** The keys whose value changes in the app. */
  readonly reached: string[];
  /** The edited keys for which a higher source wins. */
  readonly hidden: { readonly key: string; readonly by: string }[];
}

/** Apps that are known not to ask for the config are left out. */
export async function reachOf(
  request: RepositoryRequest,
  surroundings: Surroundings,
  edit: { key: ConfigKey; content: string },
): Promise<ReachedApp[]> {
  const workspace = new Workspace(surroundings.home);
  const apps: ReachedApp[] = [];
  // Records are left out, because a refresh is previewed from the project alone.
  for await (const { report, request: start } of startsIn({ ...request, client: null }, surroundings, workspace)) {
    const { module, profiles, configs, verdict } = report;
    if (configs.some((config) => keyId(config) === keyId(edit.key))) {
      const { outcome, keys } = await previewRefresh(start, surroundings, edit, workspace);
      const reached = keys.flatMap(({ key, before, after }) => (before === after ? [] : key));
      const hidden = keys.flatMap(({ key, hiddenBy }) => (hiddenBy === undefined ? [] : { key, by: hiddenBy }));
      apps.push({ module, profiles, outcome, reached, hidden });
    } else if (verdict === 'unknown') apps.push({ module, profiles, outcome: 'unknown', reached: [], hidden: [] });
  }
  return apps;
}
