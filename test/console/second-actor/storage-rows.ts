import { saveMysqlChoice } from '../../../server/mysql-choice.ts';
import { temporaryFolder } from '../../support/server.ts';
import { consoleServer } from '../test-server.ts';
import type { Rows } from './row.ts';

export const storageRows: Rows = {
  async 'system.chooseDatabase'() {
    const dataDir = await temporaryFolder();
    const { api } = await consoleServer({ dataDir });
    await saveMysqlChoice(dataDir, 'mysql://ann@127.0.0.1/mine');
    const seen = await api.system.chosenDatabase.query();
    return {
      confirm: () => api.system.chooseDatabase.mutate({ url: null, seen }),
      meddle: () => saveMysqlChoice(dataDir, 'mysql://ann@127.0.0.1/theirs'),
      read: () => api.system.chosenDatabase.query(),
      undo: 'The page never has the password, so the URL is entered again.',
    };
  },
};
