import type { Wordings } from '../wording.ts';

export const clients = {
  'clients.cannot-be-asked': {
    en: 'Only a connected Java client on gRPC can be asked.',
    'zh-CN': '只能询问通过 gRPC 连接且在线的 Java 客户端。',
  },
  'clients.too-large-to-ask': {
    en: 'A client can be asked only about a config of up to 4 MiB.',
    'zh-CN': '只能向客户端询问不超过 4 MiB 的配置。',
  },
  'clients.forgotten': {
    en: 'That client has left and is no longer remembered.',
    'zh-CN': '该客户端已离开，其记录也已清除。',
  },
  'clients.too-many-faults': {
    en: 'At most {max} faults can be active. End some first.',
    'zh-CN': '最多只能同时注入 {max} 个故障。请先结束一些。',
  },
  'clients.rate-limited': {
    en: '{point} is limited to {perSecond} requests a second.',
    'zh-CN': '{point} 已限流为每秒 {perSecond} 个请求。',
  },
  'clients.rule-one-value': {
    en: 'The condition on {label} needs exactly one value.',
    'zh-CN': '标签 {label} 的条件必须有且只有一个值。',
  },
  'clients.rule-regex': {
    en: 'The condition on {label} needs a regular expression in RE2 syntax, which has no lookaround or back-references.',
    'zh-CN': '标签 {label} 的条件需要 RE2 语法的正则表达式，不支持环视和反向引用。',
  },
  'clients.rule-regex-size': {
    en: 'The condition on {label} has too large a regular expression: at most {max} characters, without long repeats.',
    'zh-CN': '标签 {label} 的条件所用的正则表达式过大：最多 {max} 个字符，且重复次数不能太多。',
  },
  'clients.rule-range': {
    en: 'The condition on {label} needs a range of whole numbers such as 10~20, the lower first.',
    'zh-CN': '标签 {label} 的条件需要一个整数范围，较小的数在前，例如 10~20。',
  },
  'clients.injected-status': {
    en: 'Confdesk has an injected fault that answers {status}',
    'zh-CN': '注入的故障让 Confdesk 返回了 {status}',
  },
  'clients.injected-reset': { en: 'An injected fault reset the connection.', 'zh-CN': '注入的故障重置了连接。' },
  'clients.connection-closed': { en: 'The connection closed.', 'zh-CN': '连接已关闭。' },
  'clients.closed-while-delayed': {
    en: 'The connection closed during an injected delay.',
    'zh-CN': '连接在注入的延迟期间关闭了。',
  },
  'clients.notice-dropped': {
    en: 'An injected fault dropped the notice of a change.',
    'zh-CN': '注入的故障丢弃了变更通知。',
  },
  'clients.fuzzy-too-many': {
    en: 'One connection can watch {perClient} patterns, and all of them together {watches}. Cancel one first.',
    'zh-CN': '每个连接最多可模糊监听 {perClient} 个模式，所有连接合计 {watches} 个。请先取消一个。',
  },
  'clients.fuzzy-too-many-names': {
    en: 'All fuzzy watches together can match {max} names, so this one is not served. Narrow its pattern.',
    'zh-CN': '所有模糊监听合计最多匹配 {max} 个名称，因此不再服务此监听。请缩小模式的范围。',
  },
  'clients.fuzzy-watching': { en: '{pattern}, matches: {count}', 'zh-CN': '{pattern}，匹配 {count} 个' },
  'clients.fuzzy-watching-followed': {
    en: '{pattern}, matches: {count}. Of what {remote} has, only what this desk has recorded can match.',
    'zh-CN': '{pattern}，匹配 {count} 个。{remote} 上的内容，只有本机已录制的才会匹配。',
  },
  'clients.fuzzy-cancelled': { en: 'Stopped watching {pattern}', 'zh-CN': '已取消监听 {pattern}' },
  'clients.fuzzy-listed': { en: '{pattern}, names sent: {count}', 'zh-CN': '{pattern}，发送 {count} 个名称' },
  'clients.fuzzy-list-complete': {
    en: '{pattern}: the first list is complete',
    'zh-CN': '{pattern}：首次列表已发送完毕',
  },
  'clients.fuzzy-added': { en: 'Added: {name}', 'zh-CN': '新增：{name}' },
  'clients.fuzzy-deleted': { en: 'Deleted: {name}', 'zh-CN': '删除：{name}' },
  'clients.stopped-listening': { en: 'Stopped listening.', 'zh-CN': '已停止监听。' },
  'clients.push-dropped': { en: 'An injected fault dropped this push.', 'zh-CN': '注入的故障丢弃了这次推送。' },
  'clients.push-unacknowledged': { en: 'The client did not acknowledge it.', 'zh-CN': '客户端没有确认这次推送。' },
} as const satisfies Wordings<'clients'>;
