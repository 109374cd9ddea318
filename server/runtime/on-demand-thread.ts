import { Thread, type Calls, type ThreadOptions } from './threads.ts';

const idleMs = 20_000;
/** Input that takes more ends the thread, and costs the server nothing. */
const resourceLimits = { maxOldGenerationSizeMb: 1024 };

/** A thread that lives only while there is work for it. After a crash, the next use starts another. */
export class OnDemandThread<Functions extends object> {
  private thread: Thread<Functions> | undefined;
  private idleTimer: NodeJS.Timeout | undefined;
  private users = 0;

  constructor(
    private readonly source: URL,
    private readonly options: ThreadOptions = {},
  ) {}

  async use<Result>(work: (calls: Calls<Functions>) => Promise<Result>): Promise<Result> {
    clearTimeout(this.idleTimer);
    this.users++;
    try {
      return await work((this.thread ??= this.start()).calls);
    } finally {
      if (--this.users === 0 && this.thread) this.idleTimer = setTimeout(() => void this.stop(), idleMs).unref();
    }
  }

  async stop(): Promise<void> {
    const { thread } = this;
    this.thread = undefined;
    clearTimeout(this.idleTimer);
    await thread?.stop();
  }

  private start(): Thread<Functions> {
    const thread: Thread<Functions> = new Thread(this.source, {
      resourceLimits,
      ...this.options,
      onCrash: (error) => {
        if (this.thread === thread) this.thread = undefined;
        this.options.onCrash?.(error);
      },
    });
    return thread;
  }
}
