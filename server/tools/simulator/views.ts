/** What the simulator tells about its clients. All of it is plain data, since it crosses threads. */
import type { ConfigName, Phase, ValueSource } from '../../client/config/model.ts';
import type { ClientProtocol } from '../../client/link.ts';
import type { Registration, ServiceValue } from '../../client/naming/model.ts';
import type { Message } from '../../model/messages/message.ts';
import type { ServiceName } from '../../wire/nacos-service-info.ts';
import type { ClientState, Plan } from './plan.ts';

export interface Summary extends Record<ClientState, number> {
  readonly total: number;
  /** Running clients that have started up and are waiting for a change. */
  readonly listening: number;
  /** Listener calls of the present clients since each was last started. */
  readonly calls: number;
}

export interface Step {
  readonly at: number;
  readonly phase: Phase | 'starting';
  readonly dataId?: string;
  readonly forMs?: number;
  readonly error?: Message;
}

export interface ListenerCall extends ConfigName {
  readonly at: number;
  readonly content: string | null;
  readonly md5: string;
  readonly source: ValueSource;
  outcome: 'running' | 'returned' | 'threw';
}

export interface ClientRow {
  readonly id: string;
  readonly appName: string;
  readonly ip: string | undefined;
  readonly protocol: ClientProtocol;
  readonly server: string;
  readonly state: ClientState;
  readonly step: Step;
  /** Of its configs' sources, the one that most needs attention. */
  readonly source: ValueSource | undefined;
  readonly callCount: number;
}

export interface ValueView extends ConfigName {
  /** What the app has: from `getConfig` at its start, or from the last listener call that returned. */
  readonly content: string | null;
  readonly truncated: boolean;
  readonly md5: string;
  readonly source: ValueSource;
  readonly since: number;
  /** Why `getConfig` threw. */
  readonly error: Message | undefined;
  /** What the SDK holds and reports to the server. It can be ahead of the app. */
  readonly sdkMd5: string | undefined;
  /** `unnoticed`: the SDK has not seen the file's latest creation, change or removal. */
  readonly failover: 'none' | 'in-use' | 'unnoticed';
  readonly failoverContent: string | undefined;
}

export interface FileView {
  /** Below `home`, with forward slashes. */
  readonly path: string;
  readonly bytes: number;
  readonly modifiedAt: number;
}

export interface NamingView {
  readonly registration: (Registration & { readonly registered: boolean }) | undefined;
  /** `hosts` holds the first of `count`. */
  readonly services: readonly (ServiceName & ServiceValue & { readonly count: number })[];
  /** What the switch file says; the SDK reads it every 5 s. */
  readonly failoverSwitch: boolean;
  readonly ignoredFiles: readonly string[];
  readonly error: Message | undefined;
}

export interface ClientDetail extends ClientRow {
  readonly plan: Omit<Plan, 'password' | 'keys'>;
  /** Whether the user has cut its network. A paused or killed client keeps this. */
  readonly unplugged: boolean;
  /** Oldest first, as are `calls`. */
  readonly steps: readonly Step[];
  readonly keyCount: number;
  readonly values: readonly ValueView[];
  readonly calls: readonly ListenerCall[];
  readonly naming: NamingView | undefined;
  readonly home: string | undefined;
  readonly files: readonly FileView[];
}
