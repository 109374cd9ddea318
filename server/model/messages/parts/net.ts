import type { Wordings } from '../wording.ts';

export const net = {
  'net.port-taken': {
    en: 'Port {port} is taken. Stop the other program or choose another port.',
    'zh-CN': '端口 {port} 已被占用。请关闭占用它的程序，或改用其他端口。',
  },
  'net.port-refused': {
    en: 'Port {port} cannot be opened ({reason}). Choose another port.',
    'zh-CN': '无法打开端口 {port}（{reason}）。请改用其他端口。',
  },
  'net.port-out-of-range': {
    en: 'The {protocol} port must be a whole number from 0 to {max}.',
    'zh-CN': '{protocol} 端口必须是 0 到 {max} 之间的整数。',
  },
  'net.too-many-fields': {
    en: 'A request can have at most {max} parameters.',
    'zh-CN': '一个请求最多只能有 {max} 个参数。',
  },
  'net.not-utf8': {
    en: 'The request is not UTF-8. Convert the text to UTF-8 and send it again.',
    'zh-CN': '请求不是 UTF-8 编码。请将文本转为 UTF-8 后重新发送。',
  },
  'net.message-too-large': {
    en: 'The message is larger than {maxBytes} bytes.',
    'zh-CN': '消息超过了 {maxBytes} 字节的上限。',
  },
  'net.bad-multipart': {
    en: 'The request body is not the multipart/form-data that its Content-Type names.',
    'zh-CN': '请求体不是其 Content-Type 所声明的 multipart/form-data 格式。',
  },
  'net.cut-off': { en: 'The request was cut off.', 'zh-CN': '请求在传输途中被中断。' },
  'net.body-too-large': {
    en: 'The request body is larger than {maxBytes} bytes.',
    'zh-CN': '请求体超过了 {maxBytes} 字节的上限。',
  },
  'net.too-many-values': {
    en: 'A request can hold at most {max} JSON values.',
    'zh-CN': '一个请求最多只能包含 {max} 个 JSON 值。',
  },
  'net.busy': {
    en: 'Too many large requests and replies are under way. Try again shortly.',
    'zh-CN': '正在传输的大请求和大响应过多，请稍后重试。',
  },
  'net.client-silent': {
    en: 'The client did not answer. It may be paused.',
    'zh-CN': '客户端没有响应，它可能已被暂停。',
  },
  'net.instance-not-text': { en: "The instance's {field} should be text.", 'zh-CN': '实例的 {field} 应为文本。' },
  'net.instance-missing': { en: "The instance's {field} is missing.", 'zh-CN': '实例缺少 {field}。' },
  'net.instance-not-boolean': {
    en: "The instance's {field} should be true or false.",
    'zh-CN': '实例的 {field} 应为 true 或 false。',
  },
  'net.instance-not-pairs': {
    en: "The instance's {field} should be a JSON object or k=v,k2=v2.",
    'zh-CN': '实例的 {field} 应为 JSON 对象或 k=v,k2=v2 的形式。',
  },
  'net.switch-bad-address': {
    en: '{address} is not a whole IP address. The switch keeps its value.',
    'zh-CN': '{address} 不是完整的 IP 地址。开关保持原值。',
  },
} as const satisfies Wordings<'net'>;
