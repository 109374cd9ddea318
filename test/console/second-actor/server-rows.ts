import { instanceDefaults } from '../../../server/model/service.ts';
import { Records } from '../../../server/protocols/sofa/records.ts';
import { consoleServer } from '../test-server.ts';
import { undoBy, type Rows } from './row.ts';

const key = { namespace: 'public', group: 'DEFAULT_GROUP', name: 'pay' };
const address = { ip: '127.0.0.1', port: 8080 };
const absolute = 'It sets one value to what the person chose, and leaves every other as it is.';
const listEntry = 'It adds or removes the one entry that it names, and so does its Undo.';
const demo = 'It acts only on the shops and the config that the demo made for itself.';
const simulated = 'It acts only on simulated clients, whose files are thrown away with them.';

const recordKey = { dataId: 'limits', instanceId: 'DEFAULT_INSTANCE_ID', group: 'DEFAULT_GROUP' };

async function record() {
  const { api, server } = await consoleServer();
  const records = new Records(server.core);
  await records.put(recordKey, 'first');
  const { seen } = await api.switches.record.query(recordKey);
  const meddle = () => records.put(recordKey, 'theirs');
  return { api, seen, meddle, read: () => records.get(recordKey)?.data, undo: undoBy(api) };
}

/** A service whose instances are not probed, so that the test connects to nothing. */
async function service() {
  const { api, server } = await consoleServer();
  const { persistent, services } = server.core.registry;
  await services.configure(key, () => ({ clusters: { DEFAULT: { probed: false, metadata: {} } } }));
  const rows = async () => (await api.services.get.query({ key }))?.instances;
  return {
    api,
    rows,
    register: (owner: string) =>
      persistent.register(
        key,
        { ...instanceDefaults, ...address, enabled: false, metadata: { owner } },
        { address: '' },
      ),
    read: async () => (await rows())?.map(({ metadata, weight, enabled }) => ({ metadata, weight, enabled })),
  };
}

export const serverRows: Rows = {
  'services.edit': absolute,
  'services.protect': absolute,
  async 'services.addStatic'() {
    const { api, register, read } = await service();
    return {
      confirm: () => api.services.addStatic.mutate({ key, ...address, cluster: 'DEFAULT', weight: 1, metadata: '' }),
      meddle: () => register('them'),
      read,
      undo: 'The instance is removed instead.',
    };
  },
  async 'services.removeStatic'() {
    const { api, rows, register, read } = await service();
    await register('me');
    await api.services.edit.mutate({ key, ...address, edits: { weight: 2 } });
    const seen = (await rows())![0]!.seenStatic;
    return {
      confirm: () => api.services.removeStatic.mutate({ key, ...address, seen }),
      meddle: () => register('them'),
      read,
      undo: undoBy(api),
    };
  },
  async 'services.discardEdits'() {
    const { api, rows, register, read } = await service();
    await register('me');
    await api.services.edit.mutate({ key, ...address, edits: { weight: 2 } });
    const seen = (await rows())![0]!.seenEdits;
    return {
      confirm: () => api.services.discardEdits.mutate({ key, ...address, seen }),
      meddle: () => api.services.edit.mutate({ key, ...address, edits: { enabled: true } }),
      read,
      undo: 'The weight and the switch are set again instead.',
    };
  },
  async 'services.remove'() {
    const { api, register, read } = await service();
    return {
      confirm: () => api.services.remove.mutate(key),
      meddle: () => register('them'),
      read,
      undo: 'Only an empty service is removed, and it returns when an instance registers.',
    };
  },

  async 'sharing.addAccount'() {
    const { api } = await consoleServer();
    const add = (writable: boolean) =>
      api.sharing.addAccount.mutate({ username: 'app', namespaces: ['public'], writable });
    return {
      confirm: () => add(false),
      meddle: () => add(true),
      read: () => api.sharing.accounts.query(),
      undo: 'The account is removed instead.',
    };
  },
  async 'sharing.removeAccount'() {
    const { api, server } = await consoleServer();
    await api.sharing.addAccount.mutate({ username: 'app', namespaces: ['public'], writable: false });
    const [seen] = await api.sharing.accounts.query();
    return {
      confirm: () => api.sharing.removeAccount.mutate({ username: 'app', seen }),
      meddle: () => server.core.access.accounts.put({ ...seen!, writable: true }),
      read: () => api.sharing.accounts.query(),
      undo: 'A removed login must stay revoked.',
    };
  },
  'sharing.start': absolute,
  'sharing.stop': absolute,
  'sharing.trustContainers': absolute,

  'switches.set': absolute,
  'switches.setBlacklisted': listEntry,
  'switches.setServiceBlacklisted': listEntry,
  async 'switches.putRecord'() {
    const { api, seen, ...race } = await record();
    return { ...race, confirm: () => api.switches.putRecord.mutate({ ...recordKey, seen, data: 'mine' }) };
  },
  async 'switches.removeRecord'() {
    const { api, seen, ...race } = await record();
    return { ...race, confirm: () => api.switches.removeRecord.mutate({ ...recordKey, seen }) };
  },
  'settings.choosePort': absolute,
  'settings.allowHost': listEntry,
  'settings.disallowHost': listEntry,
  'settings.addContextPath': listEntry,
  'settings.removeContextPath': listEntry,
  'protocols.set': absolute,
  'system.start': absolute,
  'system.stop': absolute,
  'system.createLink': 'It makes one more sign-in link.',

  'faults.add': 'It adds a fault under a new id, and its Undo removes only that one.',
  'faults.remove': 'A fault never changes, so its id says all that goes.',
  'faults.limit': absolute,
  'faults.clear': 'It means "back to normal", whoever injected the faults. They are not stored.',
  'clients.rename': absolute,
  'clients.forgetDeparted': 'It clears a log that the server writes, not a person.',
  'pushes.clear': 'It clears a log that the server writes, not a person.',

  'simulator.start': simulated,
  'simulator.control': simulated,
  'simulator.remove': simulated,
  'simulator.setNamingFailover': simulated,
  'simulator.setFailover': simulated,
  'demo.start': demo,
  'demo.next': demo,
  'demo.publish': demo,
  'demo.rollBack': demo,
  'demo.act': demo,
  'demo.replay': demo,
  'demo.reset': demo,
};
