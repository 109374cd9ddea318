import type { Wordings } from '../wording.ts';

export const configs = {
  'configs.key': {
    en: '{dataId} (group {group}, namespace {namespace})',
    'zh-CN': '{dataId}（分组 {group}，命名空间 {namespace}）',
  },
  'configs.review-again': {
    en: '{key} was changed meanwhile. Review it again.',
    'zh-CN': '{key}在此期间已被修改，请重新核对。',
  },
  'configs.gray-name-reserved': {
    en: 'The name {name} is kept for another kind of gray release.',
    'zh-CN': '名称 {name} 已保留给另一种灰度发布。',
  },
  'configs.bad-tag': {
    en: 'A tag is 1 to {max} letters, digits and _ - . : because Nacos SDKs can send no other.',
    'zh-CN': '标签须为 1 到 {max} 个字母、数字或 _ - . : 字符，因为 Nacos SDK 无法发送其他字符。',
  },
  'configs.bad-ip': { en: '{ip} is not an IP address.', 'zh-CN': '{ip} 不是 IP 地址。' },
  'configs.not-published': { en: '{key} is not published.', 'zh-CN': '{key}尚未发布。' },
  'configs.no-gray': { en: '{key} has no gray release {name}.', 'zh-CN': '{key}没有名为 {name} 的灰度发布。' },
  'configs.changed-meanwhile': { en: '{key} was changed meanwhile.', 'zh-CN': '{key} 在此期间已被修改。' },
  'configs.name-list': { en: '{first}, {next}', 'zh-CN': '{first}、{next}' },
  'configs.names-and-more': { en: '{named} and {more} more', 'zh-CN': '{named} 及另外 {more} 项' },
  'configs.apply-refused': {
    en: '{names} were changed since you looked, so nothing was written. Review them again.',
    'zh-CN': '{names} 在你查看之后已被修改，因此未写入任何内容。请重新核对。',
    one: '{names} was changed since you looked, so nothing was written. Review it again.',
  },
  'configs.undo-refused': {
    en: '{names} were changed since, so nothing was undone.',
    'zh-CN': '{names} 之后又被修改过，因此未撤销任何内容。',
    one: '{names} was changed since, so nothing was undone.',
  },
  'configs.apply-expired': {
    en: 'This preview has expired or was already confirmed. Preview the change again.',
    'zh-CN': '该预览已过期或已确认过，请重新预览。',
  },
  'configs.undo-expired': {
    en: 'This can no longer be undone. Look in the history instead.',
    'zh-CN': '此操作已无法撤销，请到历史版本中查找。',
  },
  'configs.partly-applied': {
    en: 'Only {done} of {total} changes were made: {reason}',
    'zh-CN': '{total} 项更改中只完成了 {done} 项：{reason}',
  },
  'configs.text-gone': {
    en: 'The history no longer has the text that this needs, so nothing was changed.',
    'zh-CN': '历史版本中已没有所需的内容，因此未做任何更改。',
  },
} as const satisfies Wordings<'configs'>;
