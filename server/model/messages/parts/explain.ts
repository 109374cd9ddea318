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
} as const satisfies Wordings<'explain'>;
