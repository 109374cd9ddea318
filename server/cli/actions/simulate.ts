import { setTimeout as sleep } from 'node:timers/promises';
import { ConfigClient } from '../../client/config-client.ts';
import type { ClientProtocol } from '../../client/link.ts';
import { tenantOf } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { inEnglish, wordsOf } from '../../model/messages/message.ts';
import { Fleet } from '../../tools/simulator/fleet.ts';
import { parsePlan, type Plan } from '../../tools/simulator/plan.ts';
import { PushTally, type Push } from '../../tools/simulator/push-tally.ts';
import { note, report, type OutputFlags } from '../output.ts';
import { stopSignal } from '../stop-signal.ts';
import type { KeyFlags, TargetFlags } from '../target-options.ts';
import { resolveTarget } from '../target.ts';
import { counted } from '../terminal-text.ts';

/** A start-up in which no further client gets ready for this long has failed. */
const stalledMs = 30_000;
const tickMs = 50;

export interface SimulateFlags extends OutputFlags, KeyFlags, TargetFlags {
  clients: number;
  protocol: ClientProtocol;
  seconds?: number;
  app?: string;
  ip?: string;
}

export async function simulate(dataIds: readonly string[], flags: SimulateFlags): Promise<void> {
  const { clients, protocol, group, namespace, seconds = Infinity } = flags;
  const target = await resolveTarget(flags);
  const plan = parsePlan({
    ...target,
    // The server tells simulated clients apart by name, also those of other processes.
    name: `cli-${process.pid}`,
    count: clients,
    protocol,
    appName: flags.app,
    ip: flags.ip,
    namespace: tenantOf(namespace),
    keys: dataIds.map((dataId) => ({ dataId, group })),
  });
  await checkAccess(plan);

  const stop = new AbortController();
  void stopSignal().then(() => stop.abort());
  const tally = new PushTally(clients);
  const fleet = new Fleet({ onPush: (app, call) => tally.add(app.identity.id, call) });
  const print = (pushes: readonly Push[]): void => {
    for (const push of flags.json ? [] : pushes) report(flags, push, () => describePush(push, clients));
  };
  try {
    fleet.start(plan);
    await untilListening(fleet, stop.signal);
    if (!stop.signal.aborted) note(`${counted(clients, 'client')} listening to ${target.serverAddr} over ${protocol}.`);
    for (const end = Date.now() + seconds * 1000; Date.now() < end && !stop.signal.aborted;) {
      await sleep(tickMs);
      print(tally.takeFinished());
    }
    print(tally.takeFinished({ all: true }));
    const { pushes } = tally;
    const { listening } = fleet.summary();
    const received = pushes.reduce((sum, push) => sum + push.clients, 0);
    report(
      flags,
      { server: target.serverAddr, protocol, clients, listening, received, pushes },
      () =>
        `${counted(pushes.length, 'change')}, received ${counted(received, 'time')}. ${listening} of ${clients} were listening at the end.`,
    );
  } finally {
    await fleet.remove('all');
  }
}

/** An SDK hides a wrong address or password behind endless retries. */
async function checkAccess(plan: Plan): Promise<void> {
  const client = new ConfigClient({ ...plan, appName: 'confdesk' });
  try {
    for (const name of plan.keys) {
      if (!(await client.read(name))) note(`${name.dataId} does not exist yet. The clients will hear when it does.`);
    }
  } finally {
    client.close();
  }
}

async function untilListening(fleet: Fleet, signal: AbortSignal): Promise<void> {
  for (let most = 0, progressAt = Date.now(); !signal.aborted;) {
    await sleep(tickMs);
    const { listening, total } = fleet.summary();
    if (listening === total) return;
    if (listening > most) [most, progressAt] = [listening, Date.now()];
    if (Date.now() - progressAt < stalledMs) continue;
    const failure = fleet.list({ limit: total }).rows.find(({ step }) => step.error)?.step.error;
    const reason = failure ? wordsOf(failure) : '';
    throw new ConfdeskError(
      'unreachable',
      inEnglish(`Only ${listening} of ${total} clients got to listen. ${reason}`.trim()),
    );
  }
}

function describePush({ firstAt, dataId, md5, deleted, clients, spreadMs }: Push, total: number): string {
  const change = deleted ? 'deleted' : `MD5 ${md5}`;
  return `${new Date(firstAt).toTimeString().slice(0, 8)}  ${dataId}  ${change}  reached ${clients} of ${total} within ${spreadMs} ms`;
}
