import { createConsoleClient, type ConsoleClient } from '../console/client.ts';
import { note } from './output.ts';
import { findRunningServer } from './running-server.ts';

/** The console API of the data folder's server. If none is running, one runs on free ports for as long as it takes. */
export async function withServer<Result>(
  dataDir: string,
  work: (api: ConsoleClient) => Promise<Result>,
): Promise<Result> {
  const running = await findRunningServer(dataDir);
  if (running) return work(running.api);
  const server = await (await import('../index.ts')).startServer({ dataDir, log: note });
  note(`No server is running on ${dataDir}, so this works on the folder itself.`);
  try {
    return await work(createConsoleClient(server.consoleUrl, server.consoleToken));
  } finally {
    await server.close();
  }
}
