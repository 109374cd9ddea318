import { ConfigClient, type PhaseChange } from '../../client/config-client.ts';
import type { ClientProtocol } from '../../client/link.ts';
import { describeKey, tenantOf } from '../../model/config-key.ts';
import { describeFailure } from '../../model/errors.ts';
import { md5Of } from '../../runtime/md5.ts';
import { note, report } from '../output.ts';
import { stopSignal } from '../stop-signal.ts';
import { resolveTarget } from '../target.ts';
import { keyFrom, type ConfigFlags } from './configs.ts';

export type WatchFlags = ConfigFlags & { protocol: ClientProtocol; count?: number };

/** It listens as an app does, so it gets the gray release that an app on this machine would. */
export async function watch(dataId: string, flags: WatchFlags): Promise<void> {
  const key = keyFrom(dataId, flags);
  const client = new ConfigClient({
    ...(await resolveTarget(flags)),
    namespace: tenantOf(key.namespace),
    protocol: flags.protocol,
    appName: 'confdesk-watch',
    onPhase: outageNotes(),
  });
  const print = (event: 'current' | 'changed' | 'deleted', content: string | null): void => {
    const at = Date.now();
    const what =
      event === 'current' && content === null ? 'does not exist yet' : event === 'current' ? 'is now' : event;
    if (!flags.json) note(`${new Date(at).toLocaleTimeString('sv')}  ${describeKey(key)} ${what}`);
    if (flags.json || content !== null)
      report(flags, { event, at, ...key, md5: md5Of(content), content }, () => content?.replace(/\n$/, '') ?? '');
  };

  try {
    // A server that is down or refuses us is a failure now; later it is an outage to sit out.
    const exists = (await client.read(key)) !== undefined;
    await new Promise<void>((resolve) => {
      void stopSignal().then(resolve);
      process.stdout.once('error', () => resolve());
      let changes = exists ? -1 : 0;
      if (!exists) print('current', null);
      client.addListener(key, (content) => {
        print(++changes === 0 ? 'current' : content === null ? 'deleted' : 'changed', content);
        if (changes === flags.count) resolve();
      });
    });
  } finally {
    client.close();
  }
}

function outageNotes(): (change: PhaseChange) => void {
  let failing = false;
  return ({ phase, error }) => {
    if (error !== undefined && !failing) note(`${describeFailure(error)} Still trying.`);
    if (error !== undefined) failing = true;
    else if (failing && phase === 'notifying') failing = false;
  };
}
