import { name, pair } from '../../tools/remotes-support.ts';
import { consoleServer } from '../test-server.ts';
import type { Api, Row, Rows } from './row.ts';

type Remote = Awaited<ReturnType<Api['remotes']['list']['query']>>[number];

/** The second actor points the remote at another server. */
const settings =
  (confirm: (remotes: Api['remotes'], seen: Remote) => Promise<unknown>): Row =>
  async () => {
    const { remotes } = await pair();
    const [seen] = await remotes.list.query();
    return {
      confirm: () => confirm(remotes, seen!),
      meddle: async () =>
        remotes.edit.mutate({ name, address: (await consoleServer()).server.address, sameServer: true }),
      read: () => remotes.list.query(),
      undo: 'The settings are entered again instead.',
    };
  };

const transfer =
  (direction: 'pull' | 'push'): Row =>
  async () => {
    const { here, team, preview, review, transfer, undo } = await pair();
    const [from, to] = direction === 'pull' ? [team, here] : [here, team];
    await from.publish('a', 'new');
    await to.publish('a', 'old');
    const items = await review(direction, await preview());
    return {
      confirm: () => transfer(direction, items),
      meddle: () => to.publish('a', 'theirs'),
      read: () => to.contentOf('a'),
      undo,
    };
  };

export const remoteRows: Rows = {
  async 'remotes.add'() {
    const [{ api }, mine, theirs] = [await consoleServer(), await consoleServer(), await consoleServer()];
    return {
      confirm: () => api.remotes.add.mutate({ name, address: mine.server.address }),
      meddle: () => api.remotes.add.mutate({ name, address: theirs.server.address }),
      read: () => api.remotes.list.query(),
      undo: 'The remote is removed instead.',
    };
  },
  'remotes.edit': settings((remotes, seen) =>
    remotes.edit.mutate({ name, address: seen.address, username: 'me', password: 'x', sameServer: true, seen }),
  ),
  'remotes.setWritable': settings((remotes, seen) => remotes.setWritable.mutate({ name, writable: false, seen })),
  'remotes.remove': settings((remotes, seen) => remotes.remove.mutate({ name, seen })),
  'remotes.transfer as a pull': transfer('pull'),
  'remotes.transfer as a push': transfer('push'),
  'remotes.compare': 'It reads both sides, and changes no config.',
  'remotes.cancel': 'It ends the one job that it names.',
  'remotes.dismissFailures': 'It hides the notices of the configs that it names, and changes none of them.',
};
