import { workerData } from 'node:worker_threads';
import { serveCalls } from '../../runtime/threads.ts';
import { Fleet, type FleetOptions } from './fleet.ts';
import type { Summary } from './views.ts';

export interface FleetHost {
  changed(summary: Summary): void;
}

/** However busy the clients are, the server's thread hears of it ten times a second at most. */
const noticeMs = 100;

let notice: NodeJS.Timeout | undefined;
const fleet = new Fleet({
  ...(workerData as FleetOptions),
  onChange() {
    notice ??= setTimeout(() => {
      notice = undefined;
      void host.changed.asEvent(fleet.summary());
    }, noticeMs);
  },
});

const host = serveCalls<FleetHost>(fleet);
