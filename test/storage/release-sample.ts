/** A little of everything that Confdesk stores, and how it reads back. */
import { mkdir, rm } from 'node:fs/promises';
import { onTestFinished } from 'vitest';
import { followJob } from '../../server/console/follow-job.ts';
import { describeKey } from '../../server/model/config-key.ts';
import { Label, labelIn } from '../../server/model/label-rule.ts';
import { chosenPortsCollection } from '../../server/protocols/nacos/index.ts';
import { consoleServer } from '../console/test-server.ts';
import { transports } from '../protocols/transports.ts';
import { writeFiles } from '../support/files.ts';
import { serviceNamed } from '../support/naming.ts';
import { author, keyNamed } from '../support/server.ts';

type Opened = Awaited<ReturnType<typeof consoleServer>>;

/** A link stores its folder's path, which must say nothing of the machine that wrote the sample. */
const linkedFolder = '/tmp/confdesk-sample-link';
const followCollections = ['configs', 'services', 'names', 'overrides', 'choices'].map((kind) => `follow-${kind}`);
const service = serviceNamed('orders');

export async function writeSample({ server, api }: Opened) {
  const { core } = server;
  const [http, grpc] = [await transports.http(server), await transports.grpc(server)];
  await api.namespaces.create.mutate({ id: 'dev', name: '开发', description: 'For trying things' });
  await http.publish({ dataId: 'app.yaml' }, 'port: 1\n', { desc: 'The app' });
  await grpc.publish({ dataId: 'app.yaml' }, 'port: 2\n');
  await http.publish({ dataId: 'app.yaml' }, 'port: 3\n', { betaIps: '192.0.2.1' });
  await http.publish({ dataId: 'saved.properties', tenant: 'dev' }, '\uFEFFname=配置😀\r\n');
  await grpc.publish({ dataId: 'cipher-key' }, 'c2FtcGxl', { encryptedDataKey: 'bWFkZS11cA==' });
  await http.publish({ dataId: 'deleted' }, 'gone');
  await api.configs.saveDraft.mutate({ ...keyNamed('new.json'), content: '{"half', baseMd5: '' });
  await api.settings.allowHost.mutate({ host: 'nacos.example' });
  await api.switches.setBlacklisted.mutate({ list: 'publishers', ip: '192.0.2.2', listed: true });
  await api.sharing.addAccount.mutate({ username: 'reader', namespaces: ['dev'], writable: false });
  // Not probed, so that opening the sample connects to nothing.
  const clusters = { DEFAULT: { probed: false, metadata: {} } };
  await core.registry.services.configure(service, () => ({ protectThreshold: 0.5, clusters }));
  const address = { key: service, ip: '127.0.0.1', port: 9 };
  await api.services.addStatic.mutate({ ...address, cluster: 'DEFAULT', weight: 2, metadata: 'zone=a' });
  await core.backups.take();

  await http.remove({ dataId: 'deleted' });
  await grpc.publish({ dataId: 'app.yaml' }, 'port: 4\n', { tag: 'blue' });
  const gray = { name: 'canary', priority: 1, rule: labelIn(Label.app, ['orders']) };
  await core.configs.publish({ ...keyNamed('conf/db.toml', 'dev', 'shop'), content: 'pool = 5', gray }, author);
  const baseMd5 = core.configs.get(keyNamed('app.yaml'))!.formal!.md5;
  await api.configs.saveDraft.mutate({ ...keyNamed('app.yaml'), content: 'port: 5\n', baseMd5 });
  await http.publish({ dataId: 'erased' }, 'first');
  await http.publish({ dataId: 'erased' }, 'second');
  await core.configs.edit(author, (editor) => editor.forgetHistory(keyNamed('erased')));
  await api.switches.set.mutate({ stopPush: true });
  await api.services.edit.mutate({ ...address, edits: { weight: 7 } });
  await api.protocols.set.mutate({ id: 'polaris', enabled: false, port: 18_090 });
  await api.settings.choosePort.mutate({ port: server.port });

  await mkdir(linkedFolder);
  onTestFinished(() => rm(linkedFolder, { recursive: true }));
  await writeFiles(linkedFolder, { 'LINKED/file.yaml': 'from: disk\n' });
  await api.links.add.mutate({ namespace: 'dev', path: linkedFolder });

  const team = await consoleServer();
  await team.publish('pulled', 'from the team');
  const name = 'team';
  await api.remotes.add.mutate({ name, address: team.server.address });
  const follow = async (poll: () => Promise<unknown>) => followJob(poll as never, () => undefined);
  const compared = await api.remotes.compare.mutate({ name, scope: 'all' });
  await follow(() => api.remotes.comparison.query(compared));
  const { differences } = await api.remotes.differences.query({ name, namespaces: ['public'], dataIds: ['pulled'] });
  const pulled = await api.remotes.transfer.mutate({ name, direction: 'pull', items: differences });
  await follow(() => api.remotes.transferred.query(pulled));

  await team.publish('followed.yaml', 'a: 1\nb: 2\n');
  await api.follow.start.mutate({ remote: name, namespaces: [], keep: [] });
  await api.follow.recordAll.mutate();
  await api.follow.set.mutate({ key: keyNamed('followed.yaml'), values: [{ key: 'a', value: '3' }] });
  await api.follow.chooseInstances.mutate({ key: serviceNamed('pay'), choice: 'both', seen: 'auto' });
  await api.follow.recordAll.mutate();
  // Stopped, so that opening the sample connects to nothing.
  await api.follow.stop.mutate({ remote: name, forgetRecordings: false });
}

export async function describeData({ server: { core }, api }: Opened) {
  const { configs } = core;
  const withText = (content) => content && { ...content, text: configs.text(content) };
  const byKey = (describe: (config) => unknown) =>
    Object.fromEntries([...configs.all()].map((config) => [describeKey(config), describe(config)]));
  const documents = (name: string) => [...core.collection(name).all()].sort();
  const described = {
    configs: byKey((config) => ({
      details: config.details,
      formal: withText(config.formal) ?? null,
      grays: config.grays.map(withText),
      draft: withText(config.draft) ?? null,
      history: configs.history(config).map(withText),
    })),
    versions: byKey(({ version }) => version),
    namespaces: core.namespaces.list(),
    switches: await api.switches.get.query(),
    allowedHosts: await api.settings.allowedHosts.query(),
    accounts: await api.sharing.accounts.query(),
    remotes: await api.remotes.list.query(),
    links: (await api.links.list.query()).map(({ id, path, namespace }) => ({ id, path, namespace })),
    serviceSettings: core.registry.services.existing(service).settings,
    instances: core.registry.services.view(service, { address: '' }).instances,
    polarisPort: (await api.protocols.status.query({ id: 'polaris' })).port,
    documents: Object.fromEntries(
      ['remote-bases', 'link-files', chosenPortsCollection, ...followCollections].map((name) => [
        name,
        documents(name),
      ]),
    ),
  };
  return JSON.parse(JSON.stringify(described));
}
