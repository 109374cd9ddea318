import { nameId } from '../../model/config-key.ts';
import type { ListenerCall } from './views.ts';

/** A push that no further client has got for this long is told as it stands. */
const lullMs = 3000;

export interface Push {
  readonly dataId: string;
  readonly group: string;
  readonly md5: string;
  readonly deleted: boolean;
  /** How many clients' listeners got it. */
  clients: number;
  readonly firstAt: number;
  /** From the first client to the last. A client cannot see when the publish was made. */
  spreadMs: number;
}

/** Groups the listener calls of many clients into the changes that caused them. */
export class PushTally {
  readonly pushes: Push[] = [];
  private readonly open = new Map<string, { push: Push; reached: Set<string> }>();
  private untold: Push[] = [];

  constructor(private readonly clientCount: number) {}

  add(clientId: string, call: ListenerCall): void {
    const { dataId, group, md5, at } = call;
    const key = `${nameId(call)}\0${md5}`;
    let wave = this.open.get(key);
    // Content can come back, as in a rollback; a client that gets it again starts a new push.
    if (!wave || wave.reached.has(clientId)) {
      const push = { dataId, group, md5, deleted: call.content === null, clients: 0, firstAt: at, spreadMs: 0 };
      this.open.set(key, (wave = { push, reached: new Set() }));
      this.pushes.push(push);
      this.untold.push(push);
    }
    wave.push.clients = wave.reached.add(clientId).size;
    wave.push.spreadMs = at - wave.push.firstAt;
    if (wave.reached.size === this.clientCount) this.open.delete(key);
  }

  /** Each push once: when every client has it, or after a lull. */
  takeFinished({ all = false } = {}): Push[] {
    const now = Date.now();
    const isFinished = ({ clients, firstAt, spreadMs }: Push): boolean =>
      all || clients === this.clientCount || now - firstAt - spreadMs > lullMs;
    const finished = this.untold.filter(isFinished);
    this.untold = this.untold.filter((push) => !isFinished(push));
    return finished;
  }
}
