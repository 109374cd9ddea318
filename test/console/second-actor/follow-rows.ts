import { deskServer, teamServer } from '../../follow/support.ts';
import { serviceNamed } from '../../support/naming.ts';
import { author, eventually, keyNamed } from '../../support/server.ts';
import { expect } from 'vitest';
import { undoBy, type Race, type Row, type Rows } from './row.ts';

const key = keyNamed('app.yaml');
const request = { remote: 'team', namespaces: [] };

async function scene() {
  const [team, { api, server }] = [await teamServer(), await deskServer()];
  await team.publish('app.yaml', 'a: 1\nb: 1\n');
  await api.remotes.add.mutate({ name: 'team', address: team.relay.address });
  return { team, api, server };
}

type Api = Awaited<ReturnType<typeof scene>>['api'];

/** An override whose team value has changed since. The second actor gives the same key another value. */
const overrideRow =
  (confirm: (api: Api, aim: { key: typeof key; seen: string }) => ReturnType<Race['confirm']>): Row =>
  async () => {
    const { team, api } = await scene();
    await api.follow.start.mutate({ ...request, keep: [] });
    const set = (value: string) => api.follow.set.mutate({ key, values: [{ key: 'a', value }] });
    await set('mine');
    await team.publish('app.yaml', 'a: 2\nb: 1\n');
    await eventually(async () => expect((await api.follow.config.query(key)).teamChanged).toBe(true));
    const { seen } = await api.follow.config.query(key);
    return {
      confirm: () => confirm(api, { key, seen }),
      meddle: () => set('theirs'),
      read: () => api.follow.overrides.query(),
      undo: undoBy(api),
    };
  };

export const followRows: Rows = {
  'follow.reconnect': 'It only opens the connection afresh.',
  'follow.recordAll': 'It only reads from the team’s server.',
  'follow.stop': 'It names the remote that it stops. Overrides stay, and recordings can be fetched again.',
  'follow.share': 'It sets one account’s switch on the remote that it names.',
  'follow.start': async () => {
    const { api, server } = await scene();
    const publish = (content: string) => server.core.configs.publish({ ...key, content }, author);
    await publish('a: local\n');
    const { clashes } = await api.follow.preview.query(request);
    return {
      confirm: () => api.follow.start.mutate({ ...request, keep: clashes }),
      meddle: () => publish('a: theirs\n'),
      read: () => server.core.serving.upstreamName,
      undo: 'Following is switched off again instead.',
    };
  },
  'follow.set': overrideRow((api, aim) => api.follow.set.mutate({ ...aim, values: [{ key: 'a', value: 'again' }] })),
  'follow.edit': overrideRow((api, aim) => api.follow.edit.mutate({ ...aim, content: 'a: 3\nb: 3\n', whole: false })),
  'follow.clear': overrideRow((api, aim) => api.follow.clear.mutate({ selections: [aim] })),
  'follow.keep': overrideRow((api, aim) => api.follow.keep.mutate({ selections: [aim] })),
  'follow.turn': overrideRow((api, aim) => api.follow.turn.mutate({ selections: [aim], on: false })),
  'follow.chooseInstances': async () => {
    const { api, server } = await scene();
    await api.follow.start.mutate({ ...request, keep: [] });
    const service = { key: serviceNamed('pay'), seen: 'auto' } as const;
    return {
      confirm: () => api.follow.chooseInstances.mutate({ ...service, choice: 'mine' }),
      meddle: () => api.follow.chooseInstances.mutate({ ...service, choice: 'both' }),
      read: () => server.core.registry.services.upstreamList(service.key)?.choice,
      undo: 'The earlier choice is one click away.',
    };
  },
};
