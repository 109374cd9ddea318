import type { Wordings } from '../wording.ts';

export const follow = {
  'follow.unparsable': {
    en: 'The team’s text does not parse at line {line}: {reason}',
    'zh-CN': '团队的内容在第 {line} 行无法解析：{reason}',
  },
  'follow.no-place': {
    en: 'The team’s text has no place for {key}.',
    'zh-CN': '团队的内容中没有可放置 {key} 的位置。',
  },
  'follow.no-document': {
    en: 'The team’s text no longer has the document in which you set {key}.',
    'zh-CN': '团队的内容中已没有你设置 {key} 时所在的文档。',
  },
  'follow.key-moved': {
    en: 'What you set as {key} seems to be {to} in the team’s text.',
    'zh-CN': '你设置的 {key} 在团队的内容中似乎是 {to}。',
  },
} as const satisfies Wordings<'follow'>;
