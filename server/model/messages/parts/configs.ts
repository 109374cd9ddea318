import type { Wordings } from '../wording.ts';

export const configs = {
  'configs.key': {
    en: '{dataId} (group {group}, namespace {namespace})',
    'zh-CN': '{dataId}（分组 {group}，命名空间 {namespace}）',
  },
  'configs.draft-changed': {
    en: 'The draft of {key} was changed elsewhere meanwhile, so it was not replaced.',
    'zh-CN': '{key}的草稿在此期间已在别处被修改，因此未被替换。',
  },
  'configs.gray-overtaken': {
    en: '{key} was published again after the gray release {name} began. Promoting it would take that publish back.',
    'zh-CN': '灰度发布 {name} 开始之后，{key}又正式发布过。转为正式发布会撤销那次发布的改动。',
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
  'configs.deleted-meanwhile': { en: '{key} was deleted meanwhile.', 'zh-CN': '{key}在此期间已被删除。' },
  'configs.exists': { en: '{key} already exists.', 'zh-CN': '{key}已存在。' },
  'configs.try-again': { en: '{key} was changed meanwhile. Try again.', 'zh-CN': '{key}在此期间已被修改，请重试。' },
  'configs.same-destination': {
    en: 'Two of these configs would both become {key}.',
    'zh-CN': '其中有两个配置都会变成 {key}。',
  },
  'configs.no-version': { en: '{key} has no version {id} in its history.', 'zh-CN': '{key}的历史中没有版本 {id}。' },
  'configs.gray-changed': {
    en: 'The gray release {name} was changed meanwhile.',
    'zh-CN': '灰度发布 {name} 在此期间已被修改。',
  },
  'configs.too-many-grays': {
    en: 'A config can have at most {max} gray releases. Stop one first.',
    'zh-CN': '一个配置最多只能有 {max} 个灰度发布，请先停止一个。',
  },
  'configs.empty-rule': {
    en: 'A gray release needs a rule with a label and a value.',
    'zh-CN': '灰度发布需要一条包含标签和取值的规则。',
  },
  'configs.namespace-exists': { en: 'The namespace {id} already exists.', 'zh-CN': '命名空间 {id} 已存在。' },
  'configs.namespace-name-taken': {
    en: 'The namespace {id} is already named {name}. To make another of that name, give it an ID.',
    'zh-CN': '命名空间 {id} 已使用名称 {name}。如需再建一个同名的，请为它填写 ID。',
  },
  'configs.namespace-ambiguous': {
    en: 'Several namespaces are named {name}. Use one of their IDs: {ids}.',
    'zh-CN': '有多个命名空间名为 {name}，请改用其中一个的 ID：{ids}。',
  },
  'configs.namespace-means-public': {
    en: 'A namespace cannot have the ID {id}, because Nacos clients that ask for it get the public namespace.',
    'zh-CN': '命名空间的 ID 不能是 {id}，因为请求它的 Nacos 客户端得到的是 public 命名空间。',
  },
  'configs.namespace-unreachable': {
    en: 'No client could ask for a namespace with the ID “{id}”. Use only letters, digits and _ - . :',
    'zh-CN': '客户端无法请求 ID 为“{id}”的命名空间。请只使用字母、数字和 _ - . : 字符。',
  },
  'configs.namespace-not-empty': {
    en: 'The namespace {id} still holds configs. Delete them first.',
    'zh-CN': '命名空间 {id} 中仍有配置，请先删除它们。',
  },
  'configs.namespace-public': { en: 'The public namespace cannot be changed.', 'zh-CN': 'public 命名空间不能修改。' },
  'configs.no-namespace': { en: 'There is no namespace {id}.', 'zh-CN': '命名空间 {id} 不存在。' },
  'configs.content-too-large': {
    en: 'The content is larger than {maxBytes} bytes (10 MiB).',
    'zh-CN': '内容超过了 {maxBytes} 字节（10 MiB）。',
  },
  'configs.content-malformed': {
    en: 'The content holds half of a character, which UTF-8 cannot store.',
    'zh-CN': '内容含有不完整的字符，无法以 UTF-8 保存。',
  },
  'configs.content-empty': { en: 'The content is empty.', 'zh-CN': '内容不能为空。' },
  'configs.bad-data-key': {
    en: 'The encrypted data key must be at most 4096 printable ASCII characters, such as base64.',
    'zh-CN': '加密数据密钥最多为 4096 个可打印的 ASCII 字符，例如 base64 文本。',
  },
  'configs.too-many-listens': {
    en: 'Clients listen to {total} configs in all, which leaves no room for {added} more. Stop some of them.',
    'zh-CN': '客户端共监听了 {total} 个配置，无法再增加 {added} 个。请先停止部分客户端。',
  },
  'configs.too-long': {
    en: 'The {field} is longer than {max} characters.',
    'zh-CN': '“{field}”不能超过 {max} 个字符。',
  },
  'configs.blank': { en: 'The {field} is blank.', 'zh-CN': '“{field}”不能为空。' },
  'configs.control-character': {
    en: 'The {field} holds a control character or half of a character.',
    'zh-CN': '“{field}”含有控制字符或不完整的字符。',
  },
  'configs.field.namespace': { en: 'namespace', 'zh-CN': '命名空间' },
  'configs.field.namespace-name': { en: 'namespace name', 'zh-CN': '命名空间名称' },
  'configs.field.group': { en: 'group', 'zh-CN': '分组' },
  'configs.field.name': { en: 'name', 'zh-CN': '名称' },
  'configs.field.description': { en: 'description', 'zh-CN': '描述' },
  'configs.field.appName': { en: 'appName', 'zh-CN': '应用名' },
  'configs.field.tags': { en: 'tags', 'zh-CN': '标签' },
  'configs.field.use': { en: 'use', 'zh-CN': '用途' },
  'configs.field.effect': { en: 'effect', 'zh-CN': '影响' },
  'configs.field.schema': { en: 'schema', 'zh-CN': '约束' },
  'configs.field.gray-name': { en: 'gray name', 'zh-CN': '灰度名称' },
  'configs.field.gray-rule': { en: 'gray rule', 'zh-CN': '灰度规则' },
  'configs.field.service-name': { en: 'service name', 'zh-CN': '服务名' },
  'configs.field.metadata': { en: 'metadata', 'zh-CN': '元数据' },
  'configs.field.data': { en: 'data', 'zh-CN': '数据' },
} as const satisfies Wordings<'configs'>;
