import type { Core } from '../core/index.ts';
import { ConfdeskError } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';
import type { Ports } from '../net/ports.ts';
import type { Secrets } from '../options.ts';

export interface ToolSettings {
  readonly core: Core;
  readonly ports: { readonly nacos: Ports };
  /** Absent for a server that lives in memory. */
  readonly dataDir: string | undefined;
  readonly secrets: Secrets | undefined;
  /** The folder under which SDKs keep their files by default. */
  readonly sdkHome: string;
}

export interface ToolHost extends ToolSettings {
  readonly tools: Toolbox;
}

export interface Tool {
  close(): void | Promise<void>;
}

/** Creates each tool at its first use, so that a server that only serves configs loads none of them. */
export class Toolbox {
  private readonly created = new Map<unknown, Tool>();
  private closed = false;

  constructor(private readonly settings: ToolSettings) {}

  get<Instance extends Tool>(kind: new (host: ToolHost) => Instance): Instance {
    if (this.closed && !this.created.has(kind)) throw new ConfdeskError('stopped', say('general.stopping'));
    if (!this.created.has(kind)) this.created.set(kind, new kind({ ...this.settings, tools: this }));
    return this.created.get(kind) as Instance;
  }

  /** The newest first, since a tool may use those that it asked for while it was created. */
  async close(): Promise<void> {
    this.closed = true;
    for (const tool of [...this.created.values()].reverse()) {
      try {
        await tool.close();
      } catch (error) {
        this.settings.core.log('A tool did not stop cleanly.', error);
      }
    }
  }
}
