import { startClient } from './sdk-client.ts';
import { sdkNamed } from './sdks.ts';

/**
 * Starts the real Node.js SDK listening to one config, for tests outside this suite: it needs nothing but Node and npm.
 * The first call ever installs the SDK, so allow it a minute or two. The caller closes it.
 */
export async function startNodeListener(options: {
  address: string;
  dataId: string;
  group?: string;
  namespace?: string;
}) {
  const { dataId, group = 'DEFAULT_GROUP', ...clientOptions } = options;
  const name = { dataId, group };
  const client = await startClient(sdkNamed('node@2.6.3'), clientOptions);
  await client.listen(name);
  return {
    /** Starts with the value at the time of listening: `null` for a config that does not exist. */
    received: () => client.received(name),
    untilReceived: (content: string | null) => client.untilReceived(name, content),
    close: client.close,
  };
}
