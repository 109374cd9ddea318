/** Metrics for Prometheus. Those that Nacos has carry its names and labels, so that its dashboards work. */
import { Counter, Gauge, Registry } from 'prom-client';
import type { Core } from '../../../core/index.ts';
import type { Reply } from '../../http-route.ts';

/** Read from the core at each scrape, so that no request pays for them. */
export async function answerMetrics(core: Core): Promise<Reply> {
  const registry = new Registry();
  const named = (name: string, help: string, labelNames: string[] = []) => ({
    name,
    help,
    labelNames,
    registers: [registry],
  });
  const services = core.registry.services.list();
  const monitor = new Gauge(named('nacos_monitor', 'What this node holds now.', ['module', 'name']));
  const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);
  const { totals } = core.trace;
  for (const [module, name, value] of [
    ['config', 'configCount', sum(core.namespaces.list().map(({ configCount }) => configCount))],
    ['config', 'getConfig', totals.read],
    ['config', 'publish', totals.publish],
    ['naming', 'serviceCount', services.filter(({ exists }) => exists).length],
    ['naming', 'ipCount', core.registry.services.instanceCount],
    ['naming', 'subscriberCount', sum(services.map(({ subscriptions }) => subscriptions.size))],
  ] as const) {
    monitor.set({ module, name }, value);
  }

  const requests = new Counter(named('confdesk_requests_total', 'Requests and pushes since the start.', ['kind']));
  for (const [kind, count] of Object.entries(totals)) requests.inc({ kind }, count);
  const gauge = (name: string, help: string, value: number): void => new Gauge(named(name, help)).set(value);
  gauge('confdesk_clients', 'Clients of this node.', core.clients.count);
  gauge('confdesk_watches', 'Configs being listened to, once for each listener.', core.hub.size);
  gauge('confdesk_storage_writable', 'Whether writes can be saved.', Number(!core.storageStatus().readOnlyReason));
  const nodes = core.registry.nodes?.list().filter(({ state }) => state === 'up');
  gauge('confdesk_nodes', 'Nodes that are known to be up.', nodes?.length ?? 1);
  gauge('process_resident_memory_bytes', 'Resident memory.', process.memoryUsage.rss());
  gauge('process_uptime_seconds', 'Time since the process started.', process.uptime());
  const { user, system } = process.cpuUsage();
  new Counter(named('process_cpu_seconds_total', 'CPU time used.')).inc((user + system) / 1e6);
  return { status: 200, contentType: registry.contentType, body: await registry.metrics() };
}
