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
} as const satisfies Wordings<'configs'>;
