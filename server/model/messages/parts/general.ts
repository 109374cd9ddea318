import type { Wordings } from '../wording.ts';

export const general = {
  'general.untranslated': { en: '{text}', 'zh-CN': '{text}' },
  'general.unexpected': {
    en: 'Confdesk met an unexpected error. Its log has the details.',
    'zh-CN': 'Confdesk 遇到意外错误，详情见日志。',
  },
  'general.unknown-call': {
    en: 'This Confdesk does not know that request. If it was updated, reload the page.',
    'zh-CN': '当前的 Confdesk 不支持该请求。如果刚刚升级过，请刷新页面。',
  },
  'general.unreadable-call': {
    en: 'Confdesk could not read the request. It must be JSON, sent with POST.',
    'zh-CN': 'Confdesk 无法解析该请求。请求必须是以 POST 发送的 JSON。',
  },
  'general.stopping': { en: 'Confdesk is stopping.', 'zh-CN': 'Confdesk 正在停止。' },
  'general.program-replaced': {
    en: 'Confdesk’s program files were replaced or removed while it was running. Restart it.',
    'zh-CN': 'Confdesk 的程序文件在运行期间被替换或删除了。请重新启动。',
  },
  'general.thread-stopped': {
    en: 'The work was stopped before it had an answer.',
    'zh-CN': '任务尚未得出结果就已停止。',
  },
  'general.unknown-encoding': {
    en: 'There is no encoding named {encoding}. Try gbk, big5, shift_jis, windows-1252 or utf-16le.',
    'zh-CN': '没有名为 {encoding} 的编码。可尝试 gbk、big5、shift_jis、windows-1252 或 utf-16le。',
  },
} as const satisfies Wordings<'general'>;
