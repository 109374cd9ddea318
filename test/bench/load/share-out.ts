/** Does `work` for each number below `count`, keeping every client busy. */
export async function shareOut<Client>(
  clients: readonly Client[],
  count: number,
  work: (client: Client, index: number) => Promise<unknown>,
): Promise<void> {
  await Promise.all(
    clients.map(async (client, first) => {
      for (let index = first; index < count; index += clients.length) await work(client, index);
    }),
  );
}

/** Makes clients that are closed when the size is done. */
export function openClients<Client extends { close(): unknown }>(
  { defer }: { defer(close: () => unknown): void },
  count: number,
  make: () => Client,
): Client[] {
  const clients = Array.from({ length: count }, make);
  defer(() => clients.forEach((client) => client.close()));
  return clients;
}
