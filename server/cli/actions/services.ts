import type { Outputs } from '../../console/router.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { inEnglish } from '../../model/messages/message.ts';
import { describeAddress, type Instance } from '../../model/service.ts';
import { note, report, type OutputFlags } from '../output.ts';
import { findRunningServer, notRunning } from '../running-server.ts';
import { columns } from '../terminal-text.ts';

export type ServicesFlags = OutputFlags & { dataDir: string; group?: string; namespace?: string };
type Summary = Outputs['services']['list']['services'][number];
type Detail = NonNullable<Outputs['services']['get']>;

export async function services(name: string | undefined, flags: ServicesFlags): Promise<void> {
  const server = await findRunningServer(flags.dataDir);
  if (!server) throw notRunning(flags.dataDir);
  const { api } = server;
  const { services: rows, matchCount } = await api.services.list.query({
    search: '',
    only: { name, group: flags.group, namespace: flags.namespace },
  });
  if (name === undefined) listServices(rows, flags);
  else if (rows.length === 0)
    throw new ConfdeskError('not-found', inEnglish(`No service is named ${name}. \`confdesk services\` lists them.`));
  else
    listInstances(
      (await Promise.all(rows.map(({ key }) => api.services.get.query({ key })))).filter((one) => one !== null),
      flags,
    );
  if (matchCount > rows.length) note(`${matchCount - rows.length} more are not listed. Narrow the list with -n or -g.`);
}

function listServices(summaries: readonly Summary[], flags: OutputFlags): void {
  const listed = summaries.map(({ key, instanceCount, serving, subscriberCount, team }) => ({
    ...key,
    local: instanceCount,
    healthy: serving,
    team: team && (team.count ?? null),
    recorded: team && !team.live,
    served: !team?.served.team ? 'local' : team.served.mine && instanceCount > 0 ? 'both' : 'team',
    subscribers: subscriberCount,
  }));
  const rows = listed.map(({ namespace, group, name, local, healthy, team, recorded, served, subscribers }) => [
    namespace,
    group,
    name,
    `${healthy}/${local}`,
    team === undefined ? '' : team === null ? 'unknown' : `${team}${recorded ? ' (recorded)' : ''}`,
    served,
    String(subscribers),
  ]);
  report(flags, listed, () =>
    rows.length > 0
      ? columns([['NAMESPACE', 'GROUP', 'NAME', 'LOCAL', 'TEAM', 'SERVED', 'SUBSCRIBERS'], ...rows])
      : 'No services.',
  );
}

function listInstances(details: readonly Detail[], flags: OutputFlags): void {
  const listed = details.flatMap(({ key, instances, teamInstances, team }) => {
    const row = (
      { ip, port, cluster, weight, healthy, enabled, metadata }: Instance,
      from: string,
      served: boolean,
    ) => ({
      ...key,
      ip,
      port,
      cluster,
      weight,
      healthy,
      enabled,
      metadata,
      from,
      served,
    });
    return [
      ...instances.map((one) =>
        row(one, 'local', one.enabled && one.state !== 'blacklisted' && (team?.served.mine ?? true)),
      ),
      ...teamInstances.map((one) => row(one, team?.live ? 'team' : 'recording', team?.served.team === true)),
    ];
  });
  const rows = listed.map((one) => [
    one.namespace,
    one.group,
    describeAddress(one),
    one.cluster,
    String(one.weight),
    one.enabled ? (one.healthy ? 'healthy' : 'unhealthy') : 'offline',
    one.from,
    one.served ? 'yes' : 'no',
  ]);
  report(flags, listed, () =>
    rows.length > 0
      ? columns([['NAMESPACE', 'GROUP', 'ADDRESS', 'CLUSTER', 'WEIGHT', 'STATE', 'FROM', 'SERVED'], ...rows])
      : 'No instances.',
  );
}
