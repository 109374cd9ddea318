import type { Wordings } from '../wording.ts';

export const formats = {
  'formats.syntax': { en: '{diagnostic}', 'zh-CN': '语法错误：{diagnostic}' },
  'formats.duplicate-key-rejected': {
    en: 'The key "{key}" appears twice, so the whole config is rejected.',
    'zh-CN': '键“{key}”出现了两次，整份配置会被拒绝。',
  },
  'formats.duplicate-key-replaced': {
    en: 'The key "{key}" appears twice, and the last one wins.',
    'zh-CN': '键“{key}”出现了两次，以最后一次为准。',
  },
  'formats.too-deep': { en: 'The text is nested more than {max} levels deep.', 'zh-CN': '内容的嵌套超过了 {max} 层。' },
  'formats.expands-too-far': {
    en: 'The text expands to more keys and values than can be read.',
    'zh-CN': '展开后的键值过多，无法读取。',
  },
  'formats.too-large': {
    en: 'A text of more than {max} characters is not checked or split into keys.',
    'zh-CN': '内容超过 {max} 个字符，不做语法检查，也不拆分为键。',
  },
  'formats.unknown-alias': { en: 'No anchor of this name ends before here.', 'zh-CN': '此前没有定义完整的同名锚点。' },
  'formats.unknown-tag': {
    en: 'Spring rejects YAML tags. If the value starts with "!", put it in quotes.',
    'zh-CN': 'Spring 不接受 YAML 标签。如果值以“!”开头，请加上引号。',
  },
  'formats.merge-needs-map': { en: 'Only maps can be merged with "<<".', 'zh-CN': '“<<”只能合并映射。' },
  'formats.json-comment': {
    en: 'Spring accepts comments in JSON, but most other parsers do not.',
    'zh-CN': 'Spring 允许 JSON 中有注释，但其他解析器大多不允许。',
  },
  'formats.bad-escape': {
    en: '"\\u" needs four hexadecimal digits. Write a backslash as "\\\\".',
    'zh-CN': '“\\u”后面需要四位十六进制数字。反斜杠本身请写成“\\\\”。',
  },
  'formats.at-line': { en: '{name}, line {line}: {reason}', 'zh-CN': '{name} 第 {line} 行：{reason}' },
} as const satisfies Wordings<'formats'>;
