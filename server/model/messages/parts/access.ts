import type { Wordings } from '../wording.ts';

export const access = {
  'access.no-such-address': {
    en: 'This machine has no address {host}. Give one that it has, or 0.0.0.0.',
    'zh-CN': '本机没有地址 {host}。请填写本机的地址，或 0.0.0.0。',
  },
  'access.account-exists': { en: 'There is already an account {username}.', 'zh-CN': '账号 {username} 已存在。' },
  'access.short-password': {
    en: 'A password needs at least {min} characters.',
    'zh-CN': '密码至少需要 {min} 个字符。',
  },
  'access.no-account': { en: 'There is no account {username}.', 'zh-CN': '账号 {username} 不存在。' },
  'access.bad-username': {
    en: 'A user name is 1 to 64 letters, digits, ".", "_", "-" or "@".',
    'zh-CN': '用户名须为 1 到 64 个字母、数字、“.”、“_”、“-”或“@”。',
  },
  'access.namespace-count': { en: 'Choose 1 to {max} namespaces.', 'zh-CN': '请选择 1 到 {max} 个命名空间。' },
  'access.namespace-denied': {
    en: 'The account {username} may not use the namespace {namespace}.',
    'zh-CN': '账号 {username} 无权使用命名空间 {namespace}。',
  },
  'access.log-in-first': { en: 'Log in with an account first.', 'zh-CN': '请先用账号登录。' },
  'access.read-only-account': { en: 'The account {username} is read-only.', 'zh-CN': '账号 {username} 是只读的。' },
  'access.local-request': {
    en: 'This request is open only to programs on the machine that Confdesk runs on.',
    'zh-CN': '只有与 Confdesk 在同一台机器上的程序才能发起此请求。',
  },
  'access.local-persistent-instance': {
    en: 'A persistent instance is open only to programs on the machine that Confdesk runs on.',
    'zh-CN': '只有与 Confdesk 在同一台机器上的程序才能使用持久化实例。',
  },
  'access.account-needed': {
    en: 'From another machine, Confdesk needs the user name and password of an account.',
    'zh-CN': '从其他机器访问 Confdesk 需要提供账号的用户名和密码。',
  },
  'access.wrong-credentials': { en: 'The user name, password or token is wrong.', 'zh-CN': '用户名、密码或令牌有误。' },
  'access.too-many-failures': {
    en: 'Too many wrong passwords came from {address}. Try again in {retryAfterSeconds} s.',
    'zh-CN': '来自 {address} 的密码错误次数过多。请在 {retryAfterSeconds} 秒后重试。',
  },
  'access.bad-host-name': {
    en: 'Give a host name such as nacos.corp, without http:// or a path.',
    'zh-CN': '请填写主机名，例如 nacos.corp，不要带 http:// 或路径。',
  },
  'access.bad-context-path': {
    en: 'Give a context path such as /config, or / for none.',
    'zh-CN': '请填写上下文路径，例如 /config；不使用前缀则填写 /。',
  },
  'access.bad-range': {
    en: '{range} is not a range of addresses. Give one such as 172.17.0.0/16.',
    'zh-CN': '{range} 不是地址段。请填写形如 172.17.0.0/16 的地址段。',
  },
  'access.public-range': {
    en: '{range} is not a private range. Only parts of 10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16 and fc00::/7 can be trusted.',
    'zh-CN': '{range} 不是私有地址段。只能信任 10.0.0.0/8、172.16.0.0/12、192.168.0.0/16 和 fc00::/7 之内的地址段。',
  },
} as const satisfies Wordings<'access'>;
