import { boot2_7, boot4, prepareStack, startJvm, type Stack } from '../../compat/spring/spring-app.ts';
import { group } from '../load/configs.ts';
import { HttpClient } from '../load/http-client.ts';
import { cpuSeconds } from '../process-usage.ts';
import { inMs, timed } from '../stopwatch.ts';
import { bareNode, confdesk } from '../targets.ts';
import { expectEqual } from '../two-sizes.ts';
import type { Run, Workload } from '../workload.ts';

const stacks = [boot2_7, boot4];
const dataIds = Array.from({ length: 5 }, (_, n) => `orders-${n}.properties`);

/** A web app in a new JVM and a new home folder, which imports five configs, listens to them and registers. */
async function launch(stack: Stack, port: number): Promise<number> {
  const args = [
    '--server.address=127.0.0.1',
    '--server.port=0',
    '--spring.application.name=orders',
    `--spring.cloud.nacos.server-addr=127.0.0.1:${port}`,
    '--spring.cloud.nacos.discovery.ip=127.0.0.1',
    `--spring.config.import=${dataIds.map((dataId) => `nacos:${dataId}?group=${group}`).join()}`,
  ];
  const jvm = await startJvm(stack);
  try {
    const { ms } = await timed(() => jvm.driver.call('start', { args, beans: true }));
    const { values } = await jvm.driver.call<{ values: Record<string, string> }>('environment');
    expectEqual('An imported value', values['shop.service0.url'], 'http://10.0.0.0:8080/api');
    return ms;
  } finally {
    await jvm.close();
  }
}

async function seed(port: number): Promise<void> {
  const client = new HttpClient(port);
  await client.seed(dataIds).finally(() => client.close());
}

async function startTimes({ target, server }: Run, stack: Stack): Promise<(number | undefined)[]> {
  await prepareStack(stack);
  const cold = await target.start();
  const follower = target === confdesk ? await target.start(['--follow', `127.0.0.1:${server.port}`]) : undefined;
  try {
    await Promise.all([seed(cold.port), seed(server.port)]);
    const cpuBefore = cpuSeconds(cold.process?.groupId);
    const coldMs = await launch(stack, cold.port);
    const cpuMs = cpuBefore && (cpuSeconds(cold.process?.groupId)! - cpuBefore) * 1000;
    return [coldMs, await launch(stack, server.port), follower && (await launch(stack, follower.port)), cpuMs];
  } finally {
    await Promise.all([cold.stop(), follower?.stop()]);
  }
}

export default {
  order: 102,
  metrics: stacks.flatMap(({ boot }) =>
    inMs([
      ...['a server that has just started', 'the server of the rows above', 'a Confdesk that follows that server'].map(
        (against) => `Spring Boot ${boot} from launch to started, against ${against}`,
      ),
      `CPU time that the launch of Spring Boot ${boot} costs the server that has just started`,
    ]),
  ),
  async measure(run) {
    if (run.target === bareNode) return [];
    const figures = [];
    for (const stack of stacks) figures.push(...(await startTimes(run, stack)));
    return figures;
  },
} satisfies Workload;
