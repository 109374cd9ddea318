import { tasks, type Tasks } from './analysis-tasks.ts';

addEventListener('message', ({ data, ports }: MessageEvent<{ task: keyof Tasks; args: unknown[] }>) => {
  const run = tasks[data.task] as (...args: unknown[]) => unknown;
  try {
    ports[0]?.postMessage({ result: run(...data.args) });
  } catch (error) {
    ports[0]?.postMessage({ error });
  }
});
