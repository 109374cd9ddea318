import type { Client } from '../clients/client.ts';

interface Delayed {
  readonly client: Client;
  readonly since: number;
  until: number;
  timer: NodeJS.Timeout;
  readonly resume: () => void;
}

/** Requests that a delay fault holds back. They resume in order of arrival, so an old MD5 never follows a newer one. */
export class Delays {
  private readonly delayed = new Set<Delayed>();

  constructor(private readonly now: () => number) {}

  /** Calls `resume` once: after `ms`, or earlier if the delay is shortened or the returned function is called. */
  hold(client: Client, ms: number, resume: () => void): () => void {
    const end = (): void => {
      clearTimeout(request.timer);
      if (this.delayed.delete(request)) resume();
    };
    const since = this.now();
    const request: Delayed = { client, since, until: since + ms, timer: setTimeout(end, ms).unref(), resume: end };
    this.delayed.add(request);
    return end;
  }

  /** Cuts each wait down to the delay that its client has now. */
  shorten(delayMsOf: (client: Client) => number): void {
    for (const request of this.delayed) {
      const until = request.since + delayMsOf(request.client);
      if (until >= request.until) continue;
      request.until = until;
      clearTimeout(request.timer);
      if (until <= this.now()) request.resume();
      else request.timer = setTimeout(request.resume, until - this.now()).unref();
    }
  }
}
