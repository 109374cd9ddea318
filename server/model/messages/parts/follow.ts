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
  'follow.offline': {
    en: '{remote} cannot be reached, so apps get what was recorded. {why}',
    'zh-CN': '无法连接 {remote}，应用得到的是已录制的内容。{why}',
  },
  'follow.needs-login': {
    en: '{remote} needs a login, so apps get only what was recorded. Edit the remote, or start with NACOS_USERNAME and NACOS_PASSWORD. {why}',
    'zh-CN':
      '{remote} 需要登录，应用只能得到已录制的内容。请编辑该远程服务器，或在启动时设置 NACOS_USERNAME 和 NACOS_PASSWORD。{why}',
  },
  'follow.ring': {
    en: '{remote} cannot be followed, because it is this server or follows it.',
    'zh-CN': '无法跟随 {remote}：它就是本服务器，或正在跟随本服务器。',
  },
  'follow.refused': {
    en: '{remote} does not let your login read {subject}. Ask for the right, or follow only other namespaces. {why}',
    'zh-CN': '{remote} 不允许你的账号读取 {subject}。请申请权限，或只跟随其他命名空间。{why}',
  },
  'follow.failed': {
    en: '{remote} did not give {subject}. {why}',
    'zh-CN': '{remote} 未返回 {subject}。{why}',
  },
  'follow.no-answer-yet': {
    en: '{remote} has not answered yet.',
    'zh-CN': '{remote} 尚未响应。',
  },
  'follow.not-recorded': {
    en: 'Nothing is recorded for {subject}. {why}',
    'zh-CN': '{subject} 没有录制内容。{why}',
  },
  'follow.strange-answer': {
    en: 'The answer was not a Nacos server’s. Check the address, and whether the network wants you to sign in.',
    'zh-CN': '该响应不是来自 Nacos 服务器。请检查地址，以及当前网络是否需要登录。',
  },
  'follow.unsaved': {
    en: 'The latest values are served but not recorded. {why}',
    'zh-CN': '最新的值正在提供，但未能录制。{why}',
  },
  'follow.withheld': {
    en: '{subject} is not served, because your overrides do not fit it. {why}',
    'zh-CN': '{subject} 暂不提供，因为你的覆盖无法应用于它。{why}',
  },
  'follow.too-many': {
    en: 'At most {max} configs and as many services can be followed. Stop following and forget the recordings to make room.',
    'zh-CN': '最多可跟随 {max} 个配置和同样数量的服务。请停止跟随并删除录制内容以腾出空间。',
  },
  'follow.off': {
    en: 'No server is being followed. Follow one on the Remotes page, or with `confdesk serve --follow`.',
    'zh-CN': '当前没有跟随任何服务器。请在“远程”页面开启跟随，或使用 `confdesk serve --follow`。',
  },
  'follow.already': {
    en: '{remote} is being followed now.',
    'zh-CN': '当前正在跟随 {remote}。',
  },
  'follow.still-followed': {
    en: '{remote} is being followed. Stop following it first.',
    'zh-CN': '正在跟随 {remote}，请先停止跟随。',
  },
  'follow.not-covered': {
    en: '{subject} is not followed: its namespace is left out, or Nacos has no such names.',
    'zh-CN': '{subject} 未被跟随：其命名空间不在跟随范围内，或 Nacos 不支持这样的名称。',
  },
  'follow.changed-meanwhile': {
    en: '{subject} was changed meanwhile. Look at it again.',
    'zh-CN': '{subject} 在此期间已被修改，请重新查看。',
  },
  'follow.team-lacks': {
    en: 'The team has no {subject}, so there is nothing to override.',
    'zh-CN': '团队没有 {subject}，因此没有可覆盖的内容。',
  },
  'follow.has-no-keys': {
    en: '{subject} is not plain YAML, properties or JSON, so only its whole text can be overridden.',
    'zh-CN': '{subject} 不是明文的 YAML、properties 或 JSON，因此只能覆盖全文。',
  },
  'follow.whole-is-on': {
    en: 'The whole text of {subject} is overridden. Edit that text, or clear the override first.',
    'zh-CN': '{subject} 的全文已被覆盖。请编辑该内容，或先清除覆盖。',
  },
  'follow.whole-exists': {
    en: 'You already have an override of the whole text of {subject}, which this would replace.',
    'zh-CN': '你已有 {subject} 的全文覆盖，此操作会替换它。',
  },
  'follow.keep-encrypted': {
    en: '{subject} is encrypted, so it cannot become an override.',
    'zh-CN': '{subject} 已加密，不能作为覆盖内容。',
  },
  'follow.no-override': {
    en: '{subject} has no override.',
    'zh-CN': '{subject} 没有覆盖。',
  },
  'follow.empty': {
    en: 'The text is empty. To get the team’s text, clear the override.',
    'zh-CN': '内容为空。如需使用团队的内容，请清除覆盖。',
  },
  'follow.cannot-override': {
    en: 'This cannot be saved as overrides of keys. {why}',
    'zh-CN': '无法保存为按键覆盖。{why}',
  },
  'follow.not-by-keys': {
    en: 'Keys alone cannot express the change, as when a document is added or removed.',
    'zh-CN': '仅靠键无法表达此修改，例如增加或删除了文档。',
  },
  'follow.team-unparsable': {
    en: 'The team’s text does not parse.',
    'zh-CN': '团队的内容无法解析。',
  },
  'follow.edit-unparsable': {
    en: 'Your text does not parse at line {line}: {reason}',
    'zh-CN': '你的内容在第 {line} 行无法解析：{reason}',
  },
  'follow.namespaces-unlisted': {
    en: 'Your login may not list the namespaces, so only those that apps have asked for were recorded.',
    'zh-CN': '你的账号无权列出命名空间，因此只录制了应用请求过的命名空间。',
  },
  'follow.namespace-unlisted': {
    en: 'The configs of {namespace} could not be listed. {why}',
    'zh-CN': '无法列出 {namespace} 的配置。{why}',
  },
  'follow.services-unlisted': {
    en: 'The services of {namespace} (group {group}) could not be listed.',
    'zh-CN': '无法列出 {namespace}（分组 {group}）的服务。',
  },
  'follow.some-unrecorded': {
    en: 'Configs or services that the team’s server did not give: {count}.',
    'zh-CN': '有 {count} 个配置或服务未能从团队的服务器获取。',
  },
} as const satisfies Wordings<'follow'>;
