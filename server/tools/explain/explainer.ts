import { on } from 'node:events';
import { MessageChannel, type Worker } from 'node:worker_threads';
import type { Core } from '../../core/index.ts';
import { ConfdeskError } from '../../errors.ts';
import type { ConfigKey } from '../../formats/config-key.ts';
import { typedPath } from '../../user-files.ts';
import { OnDemandWorker } from '../on-demand-worker.ts';
import type { Tool, ToolHost } from '../toolbox.ts';
import { Drafts } from '../workbench/drafts.ts';
import type { AppRequest, Explanation } from './explain.ts';
import type { Job, JobMessage } from './explain.worker.ts';
import type { RefreshPreview } from './refresh.ts';
import type { ServedConfig } from './spring/nacos-configs.ts';

/** This read is no client's, so it leaves no trace. */
export function readOwnConfig({ configs }: Core, key: ConfigKey): ServedConfig | undefined {
  const config = configs.get(key);
  return config && { content: config.formal ? configs.text(config.formal) : '', hasGray: config.grays.length > 0 };
}

/** Explains apps against this server's configs. A large app takes seconds, so the work is done in a thread. */
export class Explainer implements Tool {
  private readonly thread = new OnDemandWorker(new URL('./explain.worker.ts', import.meta.url), (error) =>
    this.host.core.log("Explain's thread failed.", error),
  );

  constructor(private readonly host: ToolHost) {}

  explain(request: AppRequest): Promise<Explanation> {
    return this.run(request) as Promise<Explanation>;
  }

  /** What publishing `content`, or else the config's draft, would do. Undefined if there is neither. */
  async previewRefresh(request: AppRequest, key: ConfigKey, content?: string): Promise<RefreshPreview | undefined> {
    const text = content ?? this.host.tools.get(Drafts).get(key)?.text();
    return text === undefined ? undefined : ((await this.run(request, { key, content: text })) as RefreshPreview);
  }

  close(): Promise<void> {
    return this.thread.stop();
  }

  private async run(given: AppRequest, edit?: Job['edit']): Promise<unknown> {
    const { project } = given;
    const request =
      typeof project === 'string' ? { ...given, project: typedPath(project, this.host.sdkHome, 'folder') } : given;
    return this.thread.use((worker) => this.runIn(worker, request, edit));
  }

  private async runIn(worker: Worker, request: AppRequest, edit: Job['edit']): Promise<unknown> {
    const { core, sdkHome, ports } = this.host;
    const { port1: ours, port2: port } = new MessageChannel();
    try {
      worker.postMessage({ request, edit, home: sdkHome, address: ports.nacos.address, port } satisfies Job, [port]);
      for await (const [message] of on(ours, 'message', { close: ['close'] }) as AsyncIterable<[JobMessage]>) {
        if ('result' in message) return message.result;
        if ('surprise' in message) throw message.surprise;
        if ('refusal' in message)
          throw new ConfdeskError(message.refusal.code, message.refusal.message, message.refusal.facts);
        ours.postMessage(readOwnConfig(core, message.read));
      }
      throw new ConfdeskError('stopped', 'Explain was stopped before it had an answer.');
    } finally {
      ours.close();
    }
  }
}
