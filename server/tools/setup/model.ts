/** What setting up a project takes and reports. */
import type { ConfigKey } from '../../model/config-key.ts';
import type { Message } from '../../model/messages/message.ts';

export interface ProjectRequest {
  /** The repository's folder. */
  readonly project: string;
  /** How its apps are started. By default, with no arguments. */
  readonly profiles?: readonly string[];
  readonly buildProfiles?: readonly string[];
  /** The `path` of the source that wins where sources differ. */
  readonly prefer?: string;
  /** For files that are not UTF-8. */
  readonly encoding?: string;
}

export interface SetupRequest extends ProjectRequest {
  /** Replaces configs of the same name that are not this project's. */
  readonly replace?: boolean;
  /** Replaces what the user edited or deleted since an earlier setup. */
  readonly reset?: boolean;
  /** Whether to move to the port that the apps expect. By default only if nothing else relies on the present one. */
  readonly movePort?: boolean;
}

/** A dump, a zip, a Nacos data folder or a folder of files. */
export interface ShippedSource {
  /** Relative to the repository, with slashes. */
  readonly path: string;
  /** How many configs come from it. */
  readonly used: number;
  /** How many of its configs differ from those of a source that wins. */
  readonly outranked: number;
  /** What was left out, and why. */
  readonly notes: readonly Message[];
  readonly needsEncoding?: boolean;
}

export type ConfigAction = 'create' | 'update' | 'unchanged' | 'keep' | 'conflict' | 'invalid';

/** A config, or a gray release, that the repository ships. */
export interface ShippedConfig extends ConfigKey {
  readonly gray?: string;
  /** The file that it comes from. */
  readonly origin: string;
  readonly action: ConfigAction;
  readonly reason?: Message;
}

export interface AppConfig extends ConfigKey {
  readonly required: boolean;
  readonly state: 'found' | 'missing' | 'broken' | 'unknown' | 'conflict';
  readonly reason?: Message;
}

export interface AppStanding {
  readonly module: string;
  readonly profiles: readonly string[];
  /** Without the names that bootstrap mode merely tries, once one of them is found. */
  readonly configs: readonly AppConfig[];
  /** Why the app would not start, or why its configs are not known. */
  readonly remark?: Message;
  readonly verdict: 'ok' | 'problem' | 'unknown';
}

/** Something that only the user can do. */
export interface Advice {
  readonly text: Message;
  /** To copy: a line for the hosts file, or an app's arguments. */
  readonly line?: string;
}

export interface SetupPreview {
  readonly root: string;
  readonly sources: readonly ShippedSource[];
  readonly configs: readonly ShippedConfig[];
  /** What applying the plan does. Empty, and without `planId`, if everything is in place. */
  readonly steps: readonly Message[];
  readonly planId?: string;
  /** As they stand once the plan is applied. */
  readonly apps: readonly AppStanding[];
  readonly advice: readonly Advice[];
  /** Set if the apps expect another port than the server's. */
  readonly port?: { readonly wanted: number; readonly moves: boolean };
  /** The other ways in which some app can be started. */
  readonly otherProfiles: readonly string[];
  readonly otherBuildProfiles: readonly string[];
}
