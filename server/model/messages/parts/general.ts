import type { Wordings } from '../wording.ts';

export const general = {
  'general.untranslated': { en: '{text}', 'zh-CN': '{text}' },
  'general.unexpected': {
    en: 'Confdesk met an unexpected error. Its log has the details.',
    'zh-CN': 'Confdesk 遇到意外错误，详情见日志。',
  },
  'general.stopping': { en: 'Confdesk is stopping.', 'zh-CN': 'Confdesk 正在停止。' },
  'general.thread-stopped': {
    en: 'The work was stopped before it had an answer.',
    'zh-CN': '任务尚未得出结果就已停止。',
  },
  'general.unknown-encoding': {
    en: 'There is no encoding named {encoding}. Try gbk, big5, shift_jis, windows-1252 or utf-16le.',
    'zh-CN': '没有名为 {encoding} 的编码。可尝试 gbk、big5、shift_jis、windows-1252 或 utf-16le。',
  },
} as const satisfies Wordings<'general'>;
