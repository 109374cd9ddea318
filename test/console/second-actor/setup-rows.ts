import { folderOf, temporaryFolder } from '../../support/server.ts';
import { dump } from '../../tools/setup/repositories.ts';
import { consoleServer } from '../test-server.ts';
import { undoBy, type Rows } from './row.ts';

export const setupRows: Rows = {
  async 'setup.confirm'() {
    const { api, publish, contentOf } = await consoleServer({ sdkHome: await temporaryFolder() });
    const project = await folderOf({ 'nacos.sql': dump({ 'app.yaml': 'a: shipped' }) });
    const { planId } = await api.setup.preview.query({ project });
    return {
      confirm: () => api.setup.confirm.mutate({ planId: planId! }),
      meddle: () => publish('app.yaml', 'a: theirs'),
      read: () => contentOf('app.yaml'),
      undo: undoBy(api),
    };
  },
};
