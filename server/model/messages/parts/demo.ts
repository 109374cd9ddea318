import type { Wordings } from '../wording.ts';

export const demo = {
  'demo.needs-server': {
    en: 'The demo needs the server. Start it on the Overview page.',
    'zh-CN': '演示需要服务端。请在“概览”页启动它。',
  },
  'demo.not-running': { en: 'No demo is running.', 'zh-CN': '当前没有正在运行的演示。' },
  'demo.client-removed': { en: "The demo's client {shop} was removed.", 'zh-CN': '演示用的客户端 {shop} 已被移除。' },
} as const satisfies Wordings<'demo'>;
