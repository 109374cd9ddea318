import type { Wordings } from '../wording.ts';

/** Also what our Nacos client says. Each `why.*` is a clause for the brackets of `unreachable`. */
export const remotes = {
  'remotes.why.no-answer': { en: 'no answer in time', 'zh-CN': '等待响应超时' },
  'remotes.why.closed': { en: 'the connection closed', 'zh-CN': '连接已关闭' },
  'remotes.why.huge-answer': { en: 'its answer is over 512 MiB', 'zh-CN': '响应超过 512 MiB' },
  'remotes.client-stopped': { en: 'The client was stopped.', 'zh-CN': '客户端已停止。' },
  'remotes.unreachable': {
    en: 'Cannot reach {server} ({why}). Check the address, and that the server is running.',
    'zh-CN': '无法连接 {server}（{why}）。请检查地址，并确认服务器正在运行。',
  },
  'remotes.why.no-tls': {
    en: 'the TLS handshake failed, so it may expect http://',
    'zh-CN': 'TLS 握手失败，可能应使用 http://',
  },
  'remotes.why.not-http': { en: 'its answer is not HTTP', 'zh-CN': '其响应不是 HTTP' },
  'remotes.why.cut-off': { en: 'the call was cut off', 'zh-CN': '调用被中断' },
  'remotes.why.not-grpc': { en: 'its answer is not Nacos gRPC', 'zh-CN': '其响应不是 Nacos gRPC' },
  'remotes.still-connecting': { en: 'Still connecting to {server}.', 'zh-CN': '仍在连接 {server}。' },
  'remotes.why.no-setup-ack': { en: 'it did not acknowledge the setup', 'zh-CN': '对方未确认连接建立' },
  'remotes.why.forgotten': { en: 'the server has forgotten this connection', 'zh-CN': '服务器已不再保留此连接' },
  'remotes.why.unhealthy': { en: 'the health check failed', 'zh-CN': '健康检查失败' },
  'remotes.why.health-unanswered': { en: 'the health check got no answer', 'zh-CN': '健康检查没有响应' },
  'remotes.why.reset-requested': { en: 'the server asked for a new connection', 'zh-CN': '服务器要求重新连接' },
  'remotes.network-down': { en: 'The network is down.', 'zh-CN': '网络已断开。' },
  'remotes.unconfirmed': {
    en: '{server} did not confirm the change. Check that it is a Nacos server.',
    'zh-CN': '{server} 未确认此次修改。请确认它是 Nacos 服务器。',
  },
  'remotes.no-servers-listed': {
    en: 'The address server {server} lists no servers.',
    'zh-CN': '地址服务器 {server} 未列出任何服务器。',
  },
  'remotes.address-with-login': {
    en: 'A server address takes no user name or password. Give them separately.',
    'zh-CN': '服务器地址中不能包含用户名或密码，请分开填写。',
  },
  'remotes.address-missing': {
    en: 'Give a server address, such as 127.0.0.1:8848.',
    'zh-CN': '请填写服务器地址，例如 127.0.0.1:8848。',
  },
  'remotes.address-invalid': {
    en: '"{text}" is not a server address. Write it as HOST:PORT or as an http(s) URL.',
    'zh-CN': '“{text}”不是服务器地址。请写成“主机:端口”或 http(s) 网址。',
  },
  'remotes.login-failed': { en: 'The login as "{username}" failed. {why}', 'zh-CN': '以“{username}”登录失败。{why}' },
  'remotes.refused-saying': { en: '{server} answered {status}: {words}', 'zh-CN': '{server} 返回 {status}：{words}' },
  'remotes.refused': { en: '{server} answered {status}.', 'zh-CN': '{server} 返回 {status}。' },
  'remotes.not-nacos': {
    en: 'The server does not answer as Nacos does. Check its port and context path. For Nacos 3, give the server port (8848), not the console’s.',
    'zh-CN': '该服务器的响应与 Nacos 不符。请检查端口和上下文路径。Nacos 3 请填写服务端口（8848），而非控制台端口。',
  },
  'remotes.not-accepted': {
    en: 'The server did not accept the change, and gave no reason.',
    'zh-CN': '服务器未接受此次修改，也未说明原因。',
  },
  'remotes.redirects': {
    en: "{server} redirects elsewhere, and a login is never sent on. Give the server's final address.",
    'zh-CN': '{server} 重定向到了其他地址，而登录信息不会被转发。请填写服务器的最终地址。',
  },
  'remotes.needs-login': {
    en: '{server} needs a login. Give a user name and a password.',
    'zh-CN': '{server} 需要登录。请填写用户名和密码。',
  },
  'remotes.listing-unstable': {
    en: 'The namespace {namespace} kept changing on the server while it was listed. Try again.',
    'zh-CN': '列出命名空间 {namespace} 期间，它在服务器上不断变化。请重试。',
  },
  'remotes.too-large': {
    en: '{config} is too large for the server, which takes about 2 MB by default.',
    'zh-CN': '{config} 超出了服务器的大小限制（默认约 2 MB）。',
  },
  'remotes.no-history-entry': {
    en: '{config} has no entry {id} in its history.',
    'zh-CN': '{config} 的历史中没有记录 {id}。',
  },
  'remotes.exists-there': { en: '{config} already exists on the server.', 'zh-CN': '{config} 在服务器上已存在。' },
  'remotes.changed-there': {
    en: '{config} was changed on the server meanwhile.',
    'zh-CN': '{config} 在此期间已在服务器上被修改。',
  },
  'remotes.job-unknown': {
    en: 'That work is no longer known. Compare again to see what it did.',
    'zh-CN': '该任务的记录已不存在。请重新比较以查看其结果。',
  },
  'remotes.namespace-is-a-name': {
    en: '{remote} has no namespace {namespace}. That is the name of {id}: give this id.',
    'zh-CN': '{remote} 上没有命名空间 {namespace}。这是 {id} 的名称，请改用该 ID。',
  },
  'remotes.no-namespace': {
    en: '{remote} has no namespace {namespace}. It has {ids}.',
    'zh-CN': '{remote} 上没有命名空间 {namespace}。现有：{ids}。',
  },
  'remotes.cancelled': { en: 'Cancelled. Nothing was changed.', 'zh-CN': '已取消，未做任何更改。' },
  'remotes.on-neither-side': {
    en: 'Neither side has {dataId} in {namespaces}.',
    'zh-CN': '两边的 {namespaces} 中都没有 {dataId}。',
  },
  'remotes.pull-cancelled': { en: 'The pull was cancelled.', 'zh-CN': '拉取已取消。' },
  'remotes.nothing-pulled': {
    en: 'Nothing was pulled, because of {config}. {why}',
    'zh-CN': '由于 {config}，未拉取任何内容。{why}',
  },
  'remotes.name-taken': { en: 'There is already a remote named {name}.', 'zh-CN': '已存在名为 {name} 的远程服务器。' },
  'remotes.edited-meanwhile': {
    en: 'The remote {name} was edited meanwhile.',
    'zh-CN': '远程服务器 {name} 在此期间已被修改。',
  },
  'remotes.needs-password': {
    en: 'Give the password of {username} for the remote {name}.',
    'zh-CN': '请输入 {username} 在远程服务器 {name} 上的密码。',
  },
  'remotes.unknown': { en: 'There is no remote named {name}.', 'zh-CN': '没有名为 {name} 的远程服务器。' },
  'remotes.not-a-nacos-name': {
    en: 'Nacos allows only letters, digits and _ . : - in a name.',
    'zh-CN': 'Nacos 的名称中只允许字母、数字和 _ . : -。',
  },
  'remotes.push-cancelled': {
    en: 'The push was cancelled before this config was sent.',
    'zh-CN': '推送已取消，此配置尚未发送。',
  },
  'remotes.import-refused': { en: 'The server refused the import: {words}', 'zh-CN': '服务器拒绝了导入：{words}' },
  'remotes.import-overtaken': {
    en: 'Configs were changed on the server meanwhile, so nothing was imported.',
    'zh-CN': '配置在此期间已在服务器上被修改，未导入任何内容。',
  },
  'remotes.read-only': { en: 'The remote {name} is read-only.', 'zh-CN': '远程服务器 {name} 为只读。' },
  'remotes.changed-here': {
    en: '{config} was changed here since the preview.',
    'zh-CN': '预览之后 {config} 在本地被修改了。',
  },
  'remotes.certificate-untrusted': {
    en: '{server} has the certificate "{subject}", issued by "{issuer}", which is not trusted. Give that authority’s certificate with --ca FILE, or in the remote’s "Certificate authority" field.',
    'zh-CN':
      '{server} 的证书“{subject}”由“{issuer}”颁发，不受信任。请用 --ca FILE 或远程服务器的“证书颁发机构”一栏提供该机构的证书。',
  },
  'remotes.certificate-other-host': {
    en: 'The certificate of {server} is for {names}. Use one of those names in the address.',
    'zh-CN': '{server} 的证书仅适用于 {names}。请在地址中使用其中一个名称。',
  },
  'remotes.certificate-out-of-date': {
    en: 'The certificate "{subject}" of {server}, or its issuer’s, has expired or is not valid yet. Check this computer’s clock, or have it renewed.',
    'zh-CN': '{server} 的证书“{subject}”或其颁发者的证书已过期或尚未生效。请检查本机时间，或更新证书。',
  },
  'remotes.ca-unreadable': {
    en: 'The certificate file {path} cannot be read ({why}).',
    'zh-CN': '无法读取证书文件 {path}（{why}）。',
  },
  'remotes.ca-invalid': {
    en: '{path} is not a certificate file. Give one in PEM or DER format, of at most 1 MiB.',
    'zh-CN': '{path} 不是证书文件。请提供不超过 1 MiB 的 PEM 或 DER 格式文件。',
  },
  'remotes.proxy-invalid': {
    en: 'Write the proxy as HOST:PORT or as an http:// URL. Other kinds of proxy are not supported.',
    'zh-CN': '请将代理写成“主机:端口”或 http:// 网址。不支持其他类型的代理。',
  },
  'remotes.proxy-with-login': {
    en: 'A proxy’s login is not stored. Give only HOST:PORT here, and the URL with the login in HTTPS_PROXY.',
    'zh-CN': '代理的登录信息不会被保存。此处只填“主机:端口”，带登录信息的网址请放在 HTTPS_PROXY 中。',
  },
  'remotes.why.proxy-login': {
    en: 'the proxy {proxy} wants a login, which is taken from HTTPS_PROXY',
    'zh-CN': '代理 {proxy} 需要登录，登录信息取自 HTTPS_PROXY',
  },
  'remotes.why.proxy-refused': { en: 'the proxy {proxy} answered {status}', 'zh-CN': '代理 {proxy} 返回 {status}' },
  'remotes.why.proxy-failed': { en: 'at the proxy {proxy}: {why}', 'zh-CN': '代理 {proxy}：{why}' },
  'remotes.try-proxy': {
    en: '{why} If your network needs a proxy, give --proxy {proxy}, or fill in the remote’s "Proxy" field.',
    'zh-CN': '{why}如果网络需要代理，请使用 --proxy {proxy}，或填写远程服务器的“代理”一栏。',
  },
  'remotes.same-server': {
    en: 'Confdesk knows which side changed for {count} configs of {name}. Say whether the new address is the same server, which keeps that record, or another, which forgets it.',
    one: 'Confdesk knows which side changed for {count} config of {name}. Say whether the new address is the same server, which keeps that record, or another, which forgets it.',
    'zh-CN':
      'Confdesk 记录了 {name} 的 {count} 个配置由哪一方修改。请说明新地址是同一服务器（保留记录）还是另一服务器（清除记录）。',
  },
  'remotes.not-sent': {
    en: 'Not sent, because the server had stopped answering.',
    'zh-CN': '服务器已停止响应，因此未发送。',
  },
  'remotes.taken-back': {
    en: 'The import stopped. {why} All else was taken back.',
    'zh-CN': '导入已中止。{why}其余写入均已撤回。',
  },
  'remotes.partly-taken-back': {
    en: 'The import stopped. {why} Configs that could not be taken back: {left}.',
    'zh-CN': '导入已中止。{why}有 {left} 个配置未能撤回。',
  },
  'remotes.outcome-unknown': {
    en: '{config} was sent but not confirmed, so the server may have it. Compare again to find out. {why}',
    'zh-CN': '{config} 已发送但未得到确认，服务器上可能已有此修改。请重新比较以确认。{why}',
  },
} as const satisfies Wordings<'remotes'>;
