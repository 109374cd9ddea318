import type { Wordings } from '../wording.ts';

export const simulator = {
  'simulator.no-files': { en: '{id} keeps no files.', 'zh-CN': '{id} 不保存本地文件。' },
  'simulator.no-naming-files': { en: '{id} keeps no naming files.', 'zh-CN': '{id} 不保存服务发现文件。' },
  'simulator.no-client': { en: 'There is no simulated client "{id}".', 'zh-CN': '模拟客户端“{id}”不存在。' },
  'simulator.name-taken': {
    en: 'A simulated client is already named "{name}".',
    'zh-CN': '已有名为“{name}”的模拟客户端。',
  },
  'simulator.client-limit': {
    en: 'There is room for {room} more simulated clients, because at most {max} can exist.',
    'zh-CN': '模拟客户端最多 {max} 个，只能再添加 {room} 个。',
  },
  'simulator.open-file-limit': {
    en: 'There is room for {room} more simulated clients, because of the limit on open files (ulimit -n).',
    'zh-CN': '受打开文件数上限（ulimit -n）所限，只能再添加 {room} 个模拟客户端。',
  },
  'simulator.listener-threw': { en: 'The listener threw.', 'zh-CN': '监听器抛出了异常。' },
} as const satisfies Wordings<'simulator'>;
