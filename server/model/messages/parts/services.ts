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
} as const satisfies Wordings<'services'>;
