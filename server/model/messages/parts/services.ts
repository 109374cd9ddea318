import type { Wordings } from '../wording.ts';

export const services = {
  'services.key': {
    en: '{name} (group {group}, namespace {namespace})',
    'zh-CN': '{name}（分组 {group}，命名空间 {namespace}）',
  },
  'services.bad-group': {
    en: 'A group cannot hold white space or @@, or start or end with @.',
    'zh-CN': '分组不能包含空白字符或 @@，也不能以 @ 开头或结尾。',
  },
  'services.bad-name': {
    en: 'A service name cannot hold white space or @@, or start or end with @.',
    'zh-CN': '服务名不能包含空白字符或 @@，也不能以 @ 开头或结尾。',
  },
  'services.bad-cluster': {
    en: 'A cluster name is 1 to 64 letters, digits, "-", "_" or ".".',
    'zh-CN': '集群名须为 1 到 64 个字母、数字、“-”、“_”或“.”。',
  },
  'services.bad-port': { en: 'A port is a whole number from 0 to 65535.', 'zh-CN': '端口须为 0 到 65535 之间的整数。' },
  'services.bad-weight': { en: 'A weight is a number from 0 to {max}.', 'zh-CN': '权重须为 0 到 {max} 之间的数字。' },
  'services.bad-ip': {
    en: 'An instance needs an IP address or a host name, without spaces.',
    'zh-CN': '实例需要一个不含空格的 IP 地址或主机名。',
  },
  'services.bad-lease-times': {
    en: 'preserved.heart.beat.interval must not exceed preserved.heart.beat.timeout or preserved.ip.delete.timeout.',
    'zh-CN': 'preserved.heart.beat.interval 不能大于 preserved.heart.beat.timeout 或 preserved.ip.delete.timeout。',
  },
  'services.bad-threshold': { en: 'A protection threshold is from 0 to 1.', 'zh-CN': '保护阈值须在 0 到 1 之间。' },
  'services.too-many-subscriptions': {
    en: 'The registry holds at most {max} subscriptions.',
    'zh-CN': '注册中心最多容纳 {max} 个订阅。',
  },
  'services.no-instance': {
    en: '{service} has no instance at {address}.',
    'zh-CN': '服务 {service}没有地址为 {address} 的实例。',
  },
  'services.not-found': { en: 'There is no service {service}.', 'zh-CN': '服务 {service}不存在。' },
  'services.has-instances': { en: 'The service {service} still has instances.', 'zh-CN': '服务 {service}下仍有实例。' },
  'services.registry-full': {
    en: 'The registry holds at most {maxServices} services and {maxInstances} instances.',
    'zh-CN': '注册中心最多容纳 {maxServices} 个服务和 {maxInstances} 个实例。',
  },
  'services.no-persistent-instance': {
    en: 'There is no persistent instance at {address}.',
    'zh-CN': '没有地址为 {address} 的持久化实例。',
  },
  'services.still-probed': {
    en: "health check is still working. Set the cluster's checker to NONE first.",
    'zh-CN': '健康检查仍在运行。请先将集群的检查方式设为 NONE。',
  },
  'services.static-instance-exists': {
    en: '{name} already has a static instance at {address}.',
    'zh-CN': '{name} 已有地址为 {address} 的静态实例。',
  },
  'services.instance-count': { en: '{count} instances', 'zh-CN': '{count} 个实例' },
  'services.note-subject': { en: '{service}: {what}', 'zh-CN': '{service}：{what}' },
  'services.note-push-failed': { en: '{subject}. {problem}', 'zh-CN': '{subject}。{problem}' },
  'services.note-not-registered': { en: '{subject} was not registered', 'zh-CN': '{subject} 尚未注册' },
  'services.note-request': { en: '{type} {subject}', 'zh-CN': '{type} {subject}' },
  'services.note-unsubscribed': { en: 'Stopped listening to {service}', 'zh-CN': '已取消订阅 {service}' },
  'services.datagram-too-large': {
    en: 'The list does not fit a datagram. The client gets it when it next asks.',
    'zh-CN': '实例列表太大，无法放入一个 UDP 数据报。客户端会在下次查询时获取。',
  },
  'services.datagram-unsent': { en: 'It could not be sent: {reason}.', 'zh-CN': '发送失败：{reason}。' },
  'services.sofa-not-bolt': {
    en: 'This port takes only Bolt protocol 1. The registry address of a SOFA app names the port 3 above it.',
    'zh-CN': '此端口只接受 Bolt 协议 1。SOFA 应用的注册中心地址应填写比它大 3 的端口。',
  },
  'services.sofa-not-hessian': {
    en: 'The message is not Hessian as sofa-hessian 3.x writes it.',
    'zh-CN': '消息不是 sofa-hessian 3.x 所写的 Hessian 格式。',
  },
  'services.sofa-not-plain': {
    en: 'A message may hold only text, numbers, booleans, lists and plain objects, without back-references.',
    'zh-CN': '消息只能包含文本、数字、布尔值、列表和普通对象，且不能有反向引用。',
  },
  'services.sofa-too-complex': {
    en: 'A message may hold at most {maxValues} values, nested {maxNesting} deep.',
    'zh-CN': '一条消息最多包含 {maxValues} 个值，最多嵌套 {maxNesting} 层。',
  },
  'services.sofa-unknown-request': { en: '{className} is not served.', 'zh-CN': '不支持 {className}。' },
  'services.sofa-too-many-registrations': {
    en: 'One connection holds at most {max} registrations.',
    'zh-CN': '一个连接最多容纳 {max} 个注册项。',
  },
  'services.sofa-note-subscribed': {
    en: '{id}, with scope {scope} from {zone}',
    'zh-CN': '{id}，范围 {scope}，来自 {zone}',
  },
  'services.sofa-note-unregistered': { en: 'Unregistered from {id}', 'zh-CN': '已从 {id} 注销' },
  'services.sofa-note-record': { en: '{id}: version {version}', 'zh-CN': '{id}：版本 {version}' },
  'services.sofa-note-no-record': { en: '{id}: no such record', 'zh-CN': '{id}：没有这条记录' },
  'services.sofa-note-expired': {
    en: 'Its publishers were removed, because renewal is off.',
    'zh-CN': '续约已关闭，其发布者已被移除。',
  },
  'services.sofa-note-renewed': { en: 'Its publishers are listed again.', 'zh-CN': '其发布者已恢复。' },
  'services.sofa-switch-kept': { en: '{problem} The switch keeps its value.', 'zh-CN': '{problem}开关保持原值。' },
  'services.sofa-not-boolean': { en: '{dataId} must be true or false.', 'zh-CN': '{dataId} 须为 true 或 false。' },
  'services.sofa-bad-interval': {
    en: 'The interval must be from {min} to {max} milliseconds.',
    'zh-CN': '间隔须在 {min} 到 {max} 毫秒之间。',
  },
  'services.sofa-not-json': { en: 'The value is not JSON.', 'zh-CN': '该值不是 JSON。' },
  'services.sofa-unknown-keys': {
    en: 'Expected a JSON object with no keys but {keys}.',
    'zh-CN': '须为 JSON 对象，且只能包含这些键：{keys}。',
  },
  'services.sofa-not-addresses': { en: 'Expected a list of IP addresses.', 'zh-CN': '须为 IP 地址列表。' },
  'services.sofa-not-strings': {
    en: 'The data must be a JSON array of strings.',
    'zh-CN': '数据须为由字符串组成的 JSON 数组。',
  },
  'services.sofa-separator-in-key': {
    en: 'The {field} cannot hold {separator}.',
    'zh-CN': '{field} 不能包含 {separator}。',
  },
} as const satisfies Wordings<'services'>;
