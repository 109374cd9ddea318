import { dataIds } from '../load/configs.ts';
import { rate } from '../measure.ts';
import type { Workload } from '../workload.ts';

export default {
  order: 30,
  metrics: [{ label: 'HTTP reads', unit: 'per second', better: 'higher' }],
  async measure(run) {
    const contents = await run.http().seed(dataIds);
    let turn = 0;
    const readers = Array.from({ length: 64 }, run.http).map((client) => () => {
      const index = turn++ % dataIds.length;
      return client.read(dataIds[index]!, contents[index]!);
    });
    return [await rate(run, readers)];
  },
} satisfies Workload;
