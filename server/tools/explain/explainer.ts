import type { Core } from '../../core/index.ts';
import { keyId, type ConfigKey } from '../../model/config-key.ts';
import { OnDemandThread } from '../../runtime/on-demand-thread.ts';
import { typedPath } from '../../runtime/user-files.ts';
import { NearMatches } from '../doctor/near-matches.ts';
import type { Tool, ToolHost } from '../toolbox.ts';
import { findClientRecord } from './evidence/client-record.ts';
import type { AppRequest, ExplainRequest, Explanation } from './explain.ts';
import type { Desk, ExplainFunctions, ExplainHost } from './explain.worker.ts';
import type { ReachedApp } from './reach.ts';
import type { RefreshPreview } from './refresh.ts';
import type { RepositoryReport, RepositoryRequest } from './repository.ts';
import type { ServedConfig } from './spring/nacos-configs.ts';

/** This read is no client's, so it leaves no trace. */
export async function readOwnConfig({ serving }: Core, key: ConfigKey): Promise<ServedConfig | undefined> {
  const config = await serving.fetch(key);
  return (
    config && {
      content: config.formal ? serving.text(config.formal) : '',
      hasGray: config.grays.length > 0,
      overrides: serving.overridesOf(key),
    }
  );
}

/** Explains apps against this server's configs. A large app takes seconds, so the work is done in a thread. */
export class Explainer implements Tool {
  private readonly thread: OnDemandThread<ExplainFunctions>;
  private readonly nearMatches: NearMatches;

  constructor(private readonly host: ToolHost) {
    this.nearMatches = new NearMatches(host.core);
    this.thread = new OnDemandThread(new URL('./explain.worker.ts', import.meta.url), {
      hostFunctions: {
        read: (key) => readOwnConfig(host.core, key),
        findClient: (query) => findClientRecord(host.core, query),
        nearMatches: async (key) => (await this.nearMatches.searcher())({ key, keyId: keyId(key) }),
      } satisfies ExplainHost,
      onCrash: (error) => host.core.log("Explain's thread failed.", error),
    });
  }

  explain(request: ExplainRequest): Promise<Explanation> {
    return this.thread.use((calls) => calls.explain(this.withFullPath(request), this.desk()));
  }

  /** Every app and profile below a folder, against this server's configs. No address that a project names is called. */
  explainRepository(request: RepositoryRequest): Promise<RepositoryReport> {
    return this.thread.use((calls) => calls.explainRepository(this.withFullPath(request), this.desk()));
  }

  /** What publishing `content`, or else the config's draft, would do. Undefined if there is neither. */
  async previewRefresh(request: AppRequest, key: ConfigKey, content?: string): Promise<RefreshPreview | undefined> {
    const text = content ?? this.host.core.drafts.get(key)?.text();
    if (text === undefined) return undefined;
    return this.thread.use((calls) => calls.previewRefresh(this.withFullPath(request), this.desk(), key, text));
  }

  reach(request: RepositoryRequest, key: ConfigKey, content: string): Promise<ReachedApp[]> {
    return this.thread.use((calls) => calls.reach(this.withFullPath(request), this.desk(), key, content));
  }

  close(): Promise<void> {
    this.nearMatches.close();
    return this.thread.stop();
  }

  private withFullPath<Request extends ExplainRequest>(request: Request): Request {
    const { project } = request;
    return typeof project === 'string'
      ? { ...request, project: typedPath(project, this.host.sdkHome, 'folder') }
      : request;
  }

  private desk(): Desk {
    return { home: this.host.sdkHome, address: this.host.ports.nacos.address };
  }
}
