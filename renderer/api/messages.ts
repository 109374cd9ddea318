import type { FailureData } from '../../server/console/trpc.ts';
import { defineMessages } from '../i18n/index.ts';

/** The server's sentences are English and name the config or file, so Chinese leads with the kind of failure. */
const chineseByCode: Record<FailureData['failure']['code'], string> = {
  invalid: '输入有误：{detail}',
  'too-large': '超出大小限制：{detail}',
  'not-found': '未找到：{detail}',
  exists: '已存在：{detail}',
  conflict: '与当前状态冲突：{detail}',
  denied: '没有权限：{detail}',
  throttled: '请求过于频繁：{detail}',
  unreachable: '无法连接：{detail}',
  'port-taken': '端口不可用：{detail}',
  'folder-in-use': '数据目录已被占用：{detail}',
  damaged: '数据已损坏：{detail}',
  'newer-format': '数据来自更新的版本：{detail}',
  'disk-full': '磁盘已满：{detail}',
  'disk-failed': '磁盘读写失败：{detail}',
  'database-full': '数据库已达容量上限：{detail}',
  'read-only': '存储处于只读状态：{detail}',
  stopped: '服务端已停止：{detail}',
  internal: 'Confdesk 遇到意外错误，详情见日志。',
};
const englishByCode = Object.fromEntries(
  Object.keys(chineseByCode).map((code) => [code, '{detail}']),
) as typeof chineseByCode;

export const t = defineMessages('failure', {
  en: { ...englishByCode, noAnswer: 'Confdesk did not answer. Check that it is still running.' },
  'zh-CN': { ...chineseByCode, noAnswer: 'Confdesk 没有响应，请确认它仍在运行。' },
});
