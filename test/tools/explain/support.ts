import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { author, keyNamed, temporaryFolder } from '../../support/server.ts';

export async function writeFiles(folder: string, files: Record<string, string | Buffer>) {
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
  return folder;
}

export const folderWith = async (files: Record<string, string | Buffer>) => writeFiles(await temporaryFolder(), files);

/** `dataId`, `group/dataId` or `namespace/group/dataId`. */
export function keyAt(path: string) {
  const [dataId, group, namespace] = path.split('/').reverse();
  return keyNamed(dataId!, namespace, group);
}

export async function publishAll({ core }: any, configs: Record<string, string>) {
  for (const [path, content] of Object.entries(configs))
    await core.configs.publish({ ...keyAt(path), content }, author);
}

export const dependency = (artifact: string, more = '', group = 'com.alibaba.cloud') =>
  `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId>${more}</dependency>`;
export const configStarter = dependency('spring-cloud-starter-alibaba-nacos-config');
export const bootstrapStarter = dependency('spring-cloud-starter-bootstrap', '', 'org.springframework.cloud');
export const alibabaBom = (version: string) =>
  `<dependencyManagement><dependencies>${dependency('spring-cloud-alibaba-dependencies', `<version>${version}</version><scope>import</scope>`)}</dependencies></dependencyManagement>`;
export const pom = (artifact: string, ...parts: string[]) =>
  `<project>\n<groupId>com.acme</groupId>\n<artifactId>${artifact}</artifactId>\n<version>1.0</version>\n${parts.join('\n')}\n</project>\n`;

/** A Maven project with these resources. It is in bootstrap mode if it has a `bootstrap.yml`. */
export function mavenProject(resources: Record<string, string | Buffer>, version = '2021.0.6.0') {
  const starters = configStarter + ('bootstrap.yml' in resources ? bootstrapStarter : '');
  return folderWith({
    'pom.xml': pom('orders', alibabaBom(version), `<dependencies>${starters}</dependencies>`),
    ...Object.fromEntries(Object.entries(resources).map(([name, text]) => [`src/main/resources/${name}`, text])),
  });
}
