import type { Client } from '../../core/clients/client.ts';
import type { Core } from '../../core/index.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import { releaseFor } from '../../model/config.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';

/** The client's answer holds the content twice, doubly escaped. Past gRPC's size limit, it would break the connection. */
const maxContentBytes = 4 * 1024 * 1024;

export interface HeldText {
  /** Null, with an empty MD5, where there is none. */
  readonly content: string | null;
  readonly md5: string;
}

export interface ClientAnswer extends Record<'server' | 'memory' | 'snapshot', HeldText> {
  readonly snapshotDir: string;
}

const nothing: HeldText = { content: null, md5: '' };

/** What the client itself says that it has of one config, beside what the server would give it. */
export async function askClient(core: Core, client: Client, key: ConfigKey): Promise<ClientAnswer> {
  if (!client.inspect) throw new ConfdeskError('invalid', say('clients.cannot-be-asked'));
  const release = releaseFor(core.serving.get(key, client), client.labels);
  if (release && release.size > maxContentBytes) throw new ConfdeskError('too-large', say('clients.too-large-to-ask'));
  const server = release ? { content: core.serving.text(release), md5: release.md5 } : nothing;
  const { snapshotDir, values } = await client.inspect([key]);
  const from = (wanted: string): HeldText => {
    const { content, md5 } = values.find(({ source }) => source === wanted) ?? nothing;
    return { content, md5 };
  };
  return { snapshotDir, server, memory: from('memory'), snapshot: from('snapshot') };
}
