import type { Wordings } from '../wording.ts';

export const explain = {
  'explain.unknown-maven-profile': {
    en: 'The build has no Maven profile "{unknown}". It has: {known}.',
    'zh-CN': '构建中没有 Maven Profile“{unknown}”。现有的是：{known}。',
  },
  'explain.no-maven-profiles': {
    en: 'The build has no Maven profile "{unknown}". It has: none.',
    'zh-CN': '构建中没有 Maven Profile“{unknown}”，也没有定义其他 Profile。',
  },
  'explain.unreadable-folder': {
    en: '{given} is not a folder that can be read.',
    'zh-CN': '{given} 不是可读取的文件夹。',
  },
  'explain.several-apps': {
    en: '{folder} holds several apps. Choose one of: {names}.',
    'zh-CN': '{folder} 中有多个应用。请选择其中之一：{names}。',
  },
  'explain.not-a-project': {
    en: "{folder} has no pom.xml, build.gradle or application.yml. Choose a Spring project's folder.",
    'zh-CN': '{folder} 中没有 pom.xml、build.gradle 或 application.yml。请选择 Spring 项目的文件夹。',
  },
  'explain.too-many-folders': {
    en: "{root} has too many folders to search. Choose the app's own folder.",
    'zh-CN': '{root} 下的文件夹太多，无法搜索。请直接选择应用所在的文件夹。',
  },
  'explain.file-too-large': { en: '{path} is larger than 10 MB.', 'zh-CN': '{path} 超过了 10 MB。' },
  'explain.too-many-documents': {
    en: 'The app loads more than {max} documents.',
    'zh-CN': '应用加载的文档超过了 {max} 个。',
  },
  'explain.bad-override': {
    en: '"{override}" is not an override. Write --key=value, -Dkey=value or NAME=value.',
    'zh-CN': '“{override}”不是有效的覆盖项。请写成 --key=value、-Dkey=value 或 NAME=value。',
  },
  'explain.bad-application-json': {
    en: 'SPRING_APPLICATION_JSON is not JSON.',
    'zh-CN': 'SPRING_APPLICATION_JSON 不是有效的 JSON。',
  },
  'explain.bad-version': {
    en: '"{version}" is not a Spring Cloud Alibaba version. Write it like 2021.0.6.0.',
    'zh-CN': '“{version}”不是 Spring Cloud Alibaba 的版本号。请按 2021.0.6.0 的格式填写。',
  },
  'explain.unexplainable': { en: '{name} cannot be explained. {reason}', 'zh-CN': '无法解释 {name}。{reason}' },
  'explain.import-not-found': { en: 'The import {location} does not exist.', 'zh-CN': '导入的 {location} 不存在。' },
  'explain.legacy-profiles-key': {
    en: '{source} sets spring.profiles. Write spring.config.activate.on-profile instead.',
    'zh-CN': '{source} 设置了 spring.profiles。请改用 spring.config.activate.on-profile。',
  },
  'explain.profile-sets-profiles': {
    en: '{source} is specific to a profile, so it may not set {key}.',
    'zh-CN': '{source} 只针对特定 Profile，因此不能设置 {key}。',
  },
  'explain.import-disabled': {
    en: 'It imports {location}, but Nacos config is disabled.',
    'zh-CN': '应用导入了 {location}，但 Nacos 配置已被禁用。',
  },
  'explain.import-unsupported': {
    en: 'It imports {location}, but Spring Cloud Alibaba {version} has no imports.',
    'zh-CN': '应用导入了 {location}，但 Spring Cloud Alibaba {version} 不支持导入。',
  },
  'explain.import-without-data-id': {
    en: 'The import {location} does not name one dataId.',
    'zh-CN': '导入项 {location} 没有指明唯一的 Data ID。',
  },
  'explain.bad-profile-expression': {
    en: 'The profile expression "{expression}" is malformed.',
    'zh-CN': 'Profile 表达式“{expression}”格式有误。',
  },
  'explain.no-nacos-import': {
    en: 'It has no "nacos:" entry in spring.config.import, and bootstrap mode is off.',
    'zh-CN': 'spring.config.import 中没有“nacos:”项，且未启用 Bootstrap 模式。',
  },
  'explain.no-loader': { en: 'Spring has no loader for {name}.', 'zh-CN': 'Spring 没有能加载 {name} 的加载器。' },
  'explain.not-utf8': {
    en: '{name} is not UTF-8. Save it as UTF-8.',
    'zh-CN': '{name} 不是 UTF-8 编码。请以 UTF-8 保存。',
  },
  'explain.no-data-id': {
    en: 'A shared or extension config has no data-id.',
    'zh-CN': '有一个共享配置或扩展配置没有 data-id。',
  },
  'explain.config-denied': { en: 'The server refused to give {dataId}.', 'zh-CN': '服务端拒绝提供 {dataId}。' },
  'explain.bad-config-name': {
    en: 'The Nacos client rejects the name "{dataId}" in the group "{group}".',
    'zh-CN': 'Nacos 客户端不接受分组“{group}”中的名称“{dataId}”。',
  },
  'explain.not-json-object': {
    en: '{dataId} is not a JSON object with at least one value.',
    'zh-CN': '{dataId} 不是至少包含一个值的 JSON 对象。',
  },
  'explain.parts-unread': {
    en: 'It depends on what could not be read: {names}.',
    'zh-CN': '这取决于未能读取的部分：{names}。',
  },
  'explain.build-says-nothing': {
    en: 'The build does not show whether it has the Nacos config starter.',
    'zh-CN': '从构建信息看不出是否带有 Nacos Config Starter。',
  },
  'explain.bad-setting': {
    en: 'Spring cannot bind "{value}" to {key}.',
    'zh-CN': 'Spring 无法把“{value}”绑定到 {key}。',
  },
  'explain.setting-needed': { en: '{key} is not set.', 'zh-CN': '没有设置 {key}。' },
  'explain.list-gap': {
    en: '{key} is set, but {missing} is not set in the same source.',
    'zh-CN': '设置了 {key}，但同一属性源中没有 {missing}。',
  },
  'explain.import-without-starter': {
    en: 'It imports {location}, but the build has no starter that can load it.',
    'zh-CN': '应用导入了 {location}，但构建中没有能加载它的 Starter。',
  },
  'explain.annotated-file-missing': {
    en: '@PropertySource in {file} names {location}, which does not exist.',
    'zh-CN': '{file} 中 @PropertySource 指定的 {location} 不存在。',
  },
  'explain.wrong-charset': {
    en: '{dataId} has non-ASCII text, which cannot be parsed with the charset {charset}. Start the app with -Dfile.encoding=UTF-8.',
    'zh-CN': '{dataId} 含有非 ASCII 文本，在字符集 {charset} 下无法解析。请以 -Dfile.encoding=UTF-8 启动应用。',
  },
  'explain.name-unresolved': {
    en: 'Nothing that was given resolves {placeholder} in its name.',
    'zh-CN': '其名称中的 {placeholder} 无法解析。',
  },
  'explain.no-parser': { en: 'Spring has no parser for "{extension}".', 'zh-CN': 'Spring 没有“{extension}”的解析器。' },
  'explain.no-answer': { en: 'The server did not answer.', 'zh-CN': '服务端没有响应。' },
  'explain.no-config-api': {
    en: '{server} serves no configs under the path {path}.',
    'zh-CN': '{server} 在路径 {path} 下没有配置 API。',
  },
  'explain.near-group': { en: 'it is in the group {group}', 'zh-CN': '它在分组 {group} 中' },
  'explain.near-namespace': { en: 'it is in the namespace {namespace}', 'zh-CN': '它在命名空间 {namespace} 中' },
  'explain.near-namespace-name': {
    en: '{name} is the name of a namespace, and the app must give its id, {namespace}',
    'zh-CN': '{name} 是命名空间的名称，应用必须填写其 ID {namespace}',
  },
  'explain.near-extension': { en: 'it is named {dataId}', 'zh-CN': '它的名称是 {dataId}' },
  'explain.near-other': {
    en: 'the closest is {dataId} in the group {group}, namespace {namespace}',
    'zh-CN': '最接近的是 {dataId}（分组 {group}，命名空间 {namespace}）',
  },
  'explain.fix-flags-need-bootstrap': {
    en: 'It applies only in bootstrap mode. To let a local value win, put it in a profile file or on the command line.',
    'zh-CN': '它只适用于 Bootstrap 模式。要让本地值生效，请写在 Profile 文件或命令行中。',
  },
  'explain.fix-flags-in-nacos': {
    en: 'In bootstrap mode, the order follows the spring.cloud.config override flags that are stored in Nacos. Set them in a config.',
    'zh-CN': '在 Bootstrap 模式下，顺序由存放在 Nacos 中的 spring.cloud.config 覆盖开关决定。请在配置中设置它们。',
  },
  'explain.fix-move-to-files': {
    en: 'Profiles and configs are chosen before this source is read. Move it to an application or bootstrap file.',
    'zh-CN': '读取此属性源之前，Profile 和配置就已确定。请把它移到 application 或 bootstrap 文件中。',
  },
  'explain.fix-move-to-bootstrap': {
    en: 'Bootstrap mode binds its Nacos settings before this file is read. Move it to bootstrap.yml.',
    'zh-CN': 'Bootstrap 模式在读取此文件之前就已绑定 Nacos 设置。请把它移到 bootstrap.yml。',
  },
  'explain.fix-no-imports': {
    en: 'Spring Cloud Alibaba {version} has no imports. List the config under shared-configs in bootstrap.yml.',
    'zh-CN': 'Spring Cloud Alibaba {version} 不支持导入。请在 bootstrap.yml 的 shared-configs 中列出该配置。',
  },
  'explain.fix-enable-bootstrap': {
    en: 'It is needed before any file is read. Add spring-cloud-starter-bootstrap, or give it as a system property.',
    'zh-CN': '读取任何文件之前就需要它。请添加 spring-cloud-starter-bootstrap，或以系统属性给出。',
  },
  'explain.fix-rename': { en: 'Write {key} instead.', 'zh-CN': '请改写为 {key}。' },
  'explain.fix-prefix': {
    en: 'This app’s starter reads its settings under {prefix}.',
    'zh-CN': '此应用的 Starter 读取的是 {prefix} 下的设置。',
  },
  'explain.fix-add-starter': {
    en: 'Add spring-cloud-starter-alibaba-nacos-config to the build.',
    'zh-CN': '请在构建中添加 spring-cloud-starter-alibaba-nacos-config。',
  },
  'explain.fix-preload': {
    en: 'Set nacos.config.bootstrap.enable to true.',
    'zh-CN': '请把 nacos.config.bootstrap.enable 设为 true。',
  },
  'explain.fix-import': {
    en: 'This app loads only what it imports. Add nacos:{dataId} to spring.config.import.',
    'zh-CN': '此应用只加载导入的配置。请在 spring.config.import 中添加 nacos:{dataId}。',
  },
  'explain.fix-extension-in-name': {
    en: 'An import takes its format from the end of its dataId, and gets no extension added.',
    'zh-CN': '导入项的格式取自 Data ID 的后缀，不会再追加扩展名。',
  },
  'explain.fix-item-setting': {
    en: 'An item has only data-id, group and refresh. Its format comes from its dataId, and all items share one namespace.',
    'zh-CN': '列表项只有 data-id、group 和 refresh。格式取自 Data ID，所有项共用一个命名空间。',
  },
  'explain.fix-rename-item': {
    en: '{item} is a bare dataId, so Spring ignores its other fields. Write {item}.data-id instead.',
    'zh-CN': '{item} 只是一个 Data ID，Spring 会忽略它的其他字段。请改写为 {item}.data-id。',
  },
  'explain.fix-data-id': {
    en: 'The starter has no such setting. Import the config, or in bootstrap mode set {prefix}.name and file-extension.',
    'zh-CN': 'Starter 没有这个设置。请导入该配置，或在 Bootstrap 模式下设置 {prefix}.name 和 file-extension。',
  },
  'explain.fix-unknown': {
    en: 'Spring Cloud Alibaba has no setting of this name. Check its spelling and indentation.',
    'zh-CN': 'Spring Cloud Alibaba 没有这个名称的设置。请检查拼写和缩进。',
  },
  'explain.no-such-client': {
    en: 'No client "{client}" is known to the running Confdesk.',
    'zh-CN': '正在运行的 Confdesk 没有客户端“{client}”的记录。',
  },
  'explain.nothing-chosen': { en: 'Name a project folder or a client.', 'zh-CN': '请指定项目文件夹或客户端。' },
  'explain.bad-app-url': {
    en: 'The running app’s address must be like http://localhost:8080.',
    'zh-CN': '运行中应用的地址应形如 http://localhost:8080。',
  },
  'explain.env-not-exposed': {
    en: 'It has no such endpoint. Add the actuator, and put env in management.endpoints.web.exposure.include.',
    'zh-CN': '它没有这个端点。请添加 Actuator，并在 management.endpoints.web.exposure.include 中加入 env。',
  },
  'explain.env-needs-login': {
    en: 'It needs a login. Write the address as http://user:password@host:port.',
    'zh-CN': '它需要登录。请把地址写成 http://user:password@host:port。',
  },
  'explain.env-unexpected': {
    en: 'Its answer, with the status {status}, is not that of Spring’s env endpoint.',
    'zh-CN': '它的响应（状态码 {status}）不是 Spring env 端点的响应。',
  },
  'explain.profile-unresolved': {
    en: 'The active profile needs {key} before any file is read.',
    'zh-CN': '激活的 Profile 在读取任何文件之前就需要 {key}。',
  },
  'explain.fix-shared-configs-win': {
    en: 'shared-configs replaces it. List the config there, with refresh set to true.',
    'zh-CN': '它会被 shared-configs 取代。请在那里列出该配置，并把 refresh 设为 true。',
  },
  'explain.address-too-late': {
    en: 'It imports from {address} before the file that resolves this placeholder is read. Move the value to the importing file.',
    'zh-CN': '应用在读取能解析该占位符的文件之前，就从 {address} 导入配置。请把这个值移到执行导入的文件中。',
  },
  'explain.setting-in-profile': {
    en: '{source} is for a profile, and must not set {key}. Move it to the first document.',
    'zh-CN': '{source} 只适用于某个 Profile，不能设置 {key}。请把它移到第一个文档中。',
  },
} as const satisfies Wordings<'explain'>;
