import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles, type Files } from '../../support/files.ts';
import { folderOf, keyNamed } from '../../support/server.ts';
import { java25, serverWithFiles } from '../../tools/local-files/support.ts';
import { gbkBytes } from '../../transfer/support.ts';
import { consoleServer } from '../test-server.ts';
import { undoBy, type Row, type Rows } from './row.ts';

const key = keyNamed('a', 'public', 'G');

async function linked(files: Files) {
  const { api, publish, contentOf } = await consoleServer();
  const folder = await folderOf(files);
  const { id } = await api.links.add.mutate({ path: folder, namespace: 'public' });
  return {
    api,
    id,
    folder,
    edit: (content: string) => publish('a', content, 'public', 'G'),
    content: () => contentOf('a', 'public', 'G'),
  };
}

const resolve =
  (winner: 'config' | 'file'): Row =>
  async () => {
    const { api, id, folder, edit, content } = await linked({ 'G/a': 'file' });
    await edit('edited');
    const seen = await api.links.sides.query({ id, key });
    return {
      confirm: () => api.links.resolve.mutate({ id, key, winner, ...seen }),
      meddle: () => (winner === 'config' ? writeFiles(folder, { 'G/a': 'theirs' }) : edit('theirs')),
      read: winner === 'config' ? () => readFileSync(join(folder, 'G/a'), 'utf8') : content,
      undo: undoBy(api),
    };
  };

export const fileRows: Rows = {
  'files.addFolder': 'It adds one folder to those that are read.',
  'files.forgetFolder': 'It takes one folder off that list, and touches no file.',
  'files.undo': 'It is the Undo of files.change.',
  async 'files.change'() {
    const failover = `${java25}/data/config-data/G/a`;
    const { api, home, textAt } = await serverWithFiles({ [failover]: 'old' });
    const { plan } = await api.files.preview.query({ action: 'edit', path: join(home, failover), content: 'mine' });
    return {
      confirm: () => api.files.change.mutate({ plan: plan! }),
      meddle: () => writeFiles(home, { [failover]: 'theirs' }),
      read: () => textAt(failover),
      undo: (id) => api.files.undo.mutate({ id }),
    };
  },
  async 'files.recover'() {
    const { api, publish, contentOf } = await serverWithFiles({ [`${java25}/snapshot/G/a`]: 'cached' });
    const { rows } = await api.files.recoverable.query({});
    return {
      confirm: () => api.files.recover.mutate([...rows]),
      meddle: () => publish('a', 'theirs', 'public', 'G'),
      read: () => contentOf('a', 'public', 'G'),
      undo: undoBy(api),
    };
  },

  async 'links.add'() {
    const { api, publish, contentOf } = await consoleServer();
    const path = await folderOf({ 'G/a': 'file' });
    return {
      confirm: () => api.links.add.mutate({ path, namespace: 'public' }),
      meddle: () => publish('a', 'theirs', 'public', 'G'),
      read: () => contentOf('a', 'public', 'G'),
      undo: 'The folder is unlinked instead.',
    };
  },
  'links.remove': 'It leaves the files and the configs as they are.',
  'links.resolve for the config': resolve('config'),
  'links.resolve for the file': resolve('file'),
  async 'links.setEncoding'() {
    const { api, id, edit, content } = await linked({ 'G/a': gbkBytes });
    const preview = await api.links.previewEncoding.query({ id, encoding: 'gbk' });
    return {
      confirm: () => api.links.setEncoding.mutate(preview),
      meddle: () => edit('theirs'),
      read: content,
      undo: undoBy(api),
    };
  },

  async 'transfer.save'() {
    const { api, publish } = await consoleServer();
    await publish('a', 'mine', 'public', 'G');
    const path = await folderOf({ 'G/a': 'old' });
    const { seen } = await api.transfer.save.mutate({ namespace: 'public', path });
    return {
      confirm: () => api.transfer.save.mutate({ namespace: 'public', path, policy: 'overwrite', seen }),
      meddle: () => writeFiles(path, { 'G/a': 'theirs' }),
      read: () => readFileSync(join(path, 'G/a'), 'utf8'),
      undo: 'An export keeps no copy of the files that its question names.',
    };
  },
};
