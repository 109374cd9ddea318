import type { ConfigKey } from '../../formats/config-key.ts';
import type { Tool, ToolHost } from '../toolbox.ts';
import { explain, type AppRequest, type Explanation, type Surroundings } from './explain.ts';
import { previewRefresh, type RefreshPreview } from './refresh.ts';

/** Explains apps against this server's own configs. Its reads are no client's, so they leave no trace. */
export class Explainer implements Tool {
  private readonly surroundings: Surroundings;

  constructor(private readonly host: ToolHost) {
    const { configs } = host.core;
    this.surroundings = {
      home: host.sdkHome,
      server: {
        nameFor: () => host.ports.nacos.address,
        read(_, key) {
          const config = configs.get(key);
          return Promise.resolve(
            config && { content: config.formal ? configs.text(config.formal) : '', hasGray: config.grays.length > 0 },
          );
        },
      },
    };
  }

  explain(request: AppRequest): Promise<Explanation> {
    return explain(request, this.surroundings);
  }

  /** What publishing `content`, or else the config's draft, would do. Undefined if there is neither. */
  async previewRefresh(request: AppRequest, key: ConfigKey, content?: string): Promise<RefreshPreview | undefined> {
    const { configs } = this.host.core;
    const draft = configs.get(key)?.draft;
    const text = content ?? (draft && configs.text(draft));
    return text === undefined ? undefined : previewRefresh(request, this.surroundings, { key, content: text });
  }

  close(): void {
    // It holds nothing between calls.
  }
}
