import { dataIds, type Content } from '../load/configs.ts';
import { rate } from '../measure.ts';
import type { Workload } from '../workload.ts';

export default {
  order: 50,
  metrics: [{ label: 'HTTP publishes', unit: 'per second', better: 'higher' }],
  async measure(run) {
    // A name is out of the queue while it is being published, so its last acknowledged content is known.
    const queue = [...dataIds];
    const acknowledged = new Map<string, Content>();
    const publishers = Array.from({ length: 64 }, run.http).map((client) => async () => {
      const dataId = queue.shift()!;
      acknowledged.set(dataId, await client.publish(dataId));
      queue.push(dataId);
    });
    const perSecond = await rate(run, publishers);

    const reader = run.http();
    for (const [dataId, content] of acknowledged) await reader.readSoon(dataId, content);
    return [perSecond];
  },
} satisfies Workload;
