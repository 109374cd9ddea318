import type { Wordings } from '../wording.ts';

export const sofa = {
  'sofa.not-bolt': {
    en: 'This port takes only Bolt protocol 1. The registry address of a SOFA app names the port 3 above it.',
    'zh-CN': '此端口只接受 Bolt 协议 1。SOFA 应用的注册中心地址应填写比它大 3 的端口。',
  },
  'sofa.not-hessian': {
    en: 'The message is not Hessian as sofa-hessian 3.x writes it.',
    'zh-CN': '消息不是 sofa-hessian 3.x 所写的 Hessian 格式。',
  },
  'sofa.not-plain': {
    en: 'A message may hold only text, numbers, booleans, lists and plain objects, without back-references.',
    'zh-CN': '消息只能包含文本、数字、布尔值、列表和普通对象，且不能有反向引用。',
  },
  'sofa.too-complex': {
    en: 'A message may hold at most {maxValues} values, nested {maxNesting} deep.',
    'zh-CN': '一条消息最多包含 {maxValues} 个值，最多嵌套 {maxNesting} 层。',
  },
  'sofa.unknown-request': { en: '{className} is not served.', 'zh-CN': '不支持 {className}。' },
  'sofa.too-many-registrations': {
    en: 'One connection holds at most {max} registrations.',
    'zh-CN': '一个连接最多容纳 {max} 个注册项。',
  },
  'sofa.note-subscribed': { en: '{id}, with scope {scope} from {zone}', 'zh-CN': '{id}，范围 {scope}，来自 {zone}' },
  'sofa.note-unregistered': { en: 'Unregistered from {id}', 'zh-CN': '已从 {id} 注销' },
  'sofa.note-record': { en: '{id}: version {version}', 'zh-CN': '{id}：版本 {version}' },
  'sofa.note-no-record': { en: '{id}: no such record', 'zh-CN': '{id}：没有这条记录' },
  'sofa.note-expired': {
    en: 'Its publishers were removed, because renewal is off.',
    'zh-CN': '续约已关闭，其发布者已被移除。',
  },
  'sofa.note-renewed': { en: 'Its publishers are listed again.', 'zh-CN': '其发布者已恢复。' },
  'sofa.switch-kept': { en: '{problem} The switch keeps its value.', 'zh-CN': '{problem}开关保持原值。' },
  'sofa.not-boolean': { en: '{dataId} must be true or false.', 'zh-CN': '{dataId} 须为 true 或 false。' },
  'sofa.bad-interval': { en: 'The interval must be from {min} to {max} milliseconds.', 'zh-CN': '间隔须在 {min} 到 {max} 毫秒之间。' },
  'sofa.not-json': { en: 'The value is not JSON.', 'zh-CN': '该值不是 JSON。' },
  'sofa.unknown-keys': {
    en: 'Expected a JSON object with no keys but {keys}.',
    'zh-CN': '须为 JSON 对象，且只能包含这些键：{keys}。',
  },
  'sofa.not-addresses': { en: 'Expected a list of IP addresses.', 'zh-CN': '须为 IP 地址列表。' },
  'sofa.not-strings': { en: 'The data must be a JSON array of strings.', 'zh-CN': '数据须为由字符串组成的 JSON 数组。' },
  'sofa.separator-in-key': { en: 'The {field} cannot hold {separator}.', 'zh-CN': '{field} 不能包含 {separator}。' },
} as const satisfies Wordings<'sofa'>;
