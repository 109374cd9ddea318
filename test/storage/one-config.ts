/** One config, and ways to change and read it on any server. */
import type { Server } from '../../server/index.ts';
import { grayTargetFor } from '../../server/model/gray-target.ts';

export const author = { via: 'test', user: 'ann' };
export const key = { namespace: 'public', group: 'G', dataId: 'app.yaml' };
export const beta = grayTargetFor({ kind: 'ip', values: ['10.0.0.1', '10.0.0.2'] });
export const picked = grayTargetFor({ kind: 'client', values: ['c1'] });
export const put = ({ core }: Server, content: string, more = {}) =>
  core.configs.publish({ ...key, content, ...more }, author);
export const textOn = ({ core }: Server, more = {}) => {
  const formal = core.configs.get({ ...key, ...more })?.formal;
  return formal && core.configs.text(formal);
};
export async function historyOn({ core: { configs } }: Server) {
  await configs.loadHistory([key]);
  return configs.history(key).map((each) => `${each.action} ${each.gray?.name ?? 'formal'} ${configs.text(each)}`);
}
