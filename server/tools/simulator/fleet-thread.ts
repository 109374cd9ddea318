import { Thread } from '../../runtime/threads.ts';
import type { Fleet, FleetOptions } from './fleet.ts';
import type { FleetHost } from './simulator.worker.ts';
import type { Summary } from './views.ts';

/** Under a low ceiling V8 collects garbage sooner, and too large a simulation ends itself rather than the server. */
const resourceLimits = { maxOldGenerationSizeMb: 1024 };

export interface ThreadEvents {
  readonly onChange: () => void;
  readonly onCrash: (error: unknown) => void;
}

/** A `Fleet` in a thread of its own, and its latest summary. */
export class FleetThread extends Thread<Fleet> {
  summary: Summary | undefined;

  constructor(workerData: Pick<FleetOptions, 'folder' | 'ownServer'>, { onChange, onCrash }: ThreadEvents) {
    const hostFunctions: FleetHost = {
      changed: (summary) => {
        this.summary = summary;
        onChange();
      },
    };
    super(new URL('./simulator.worker.ts', import.meta.url), { workerData, resourceLimits, hostFunctions, onCrash });
  }

  /** For a call that changes the clients: once it settles, the summary includes what it did. */
  async change<Result>(call: (fleet: FleetThread['calls']) => Promise<Result>): Promise<Result> {
    try {
      return await call(this.calls);
    } finally {
      if (!this.calls.$closed) this.summary = await this.calls.summary().catch(() => this.summary);
    }
  }
}
