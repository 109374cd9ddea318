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
} as const satisfies Wordings<'explain'>;
