/** Builds Spring projects on disk. The benchmark uses it too, so it imports nothing of the test runner. */

export const dependency = (artifact: string, more = '', group = 'com.alibaba.cloud') =>
  `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId>${more}</dependency>`;
export const configStarter = dependency('spring-cloud-starter-alibaba-nacos-config');
export const bootstrapStarter = dependency('spring-cloud-starter-bootstrap', '', 'org.springframework.cloud');
export const alibabaBom = (version: string) =>
  `<dependencyManagement><dependencies>${dependency('spring-cloud-alibaba-dependencies', `<version>${version}</version><scope>import</scope>`)}</dependencies></dependencyManagement>`;
export const pom = (artifact: string, ...parts: string[]) =>
  `<project>\n<groupId>com.acme</groupId>\n<artifactId>${artifact}</artifactId>\n<version>1.0</version>\n${parts.join('\n')}\n</project>\n`;
export const dependencies = (...list: string[]) => `<dependencies>${list.join('')}</dependencies>`;
export const mainClass = (annotations = '', body = 'SpringApplication.run(App.class, args);') =>
  `package shop;\n@SpringBootApplication ${annotations}\npublic class App { public static void main(String[] args) { ${body} } }`;

/** The files of one app of a repository. */
export const repositoryModule = (
  name: string,
  resources: Record<string, string>,
  more = '',
  starter = configStarter,
) => ({
  [`${name}/pom.xml`]: pom(name, alibabaBom('2021.0.6.0'), dependencies(starter), more),
  [`${name}/src/main/java/App.java`]: mainClass(),
  ...Object.fromEntries(Object.entries(resources).map(([file, text]) => [`${name}/src/main/resources/${file}`, text])),
});
