/** Parts of a build that could not be read, and that may add the Nacos starter or its settings. */

export interface Unread {
  /** `script` is a Gradle plugin or script. `code` is a launcher, or a class that sets Spring's settings. */
  readonly kind: 'parent' | 'bom' | 'library' | 'script' | 'code';
  readonly name: string;
}

/** Publishers whose libraries bring no Nacos config starter, other than the ones that Explain knows by name. */
const knownGroups = new RegExp(
  `^(${[
    'org.(springframework|apache|mybatis|springdoc|projectlombok|redisson|junit|testcontainers|jetbrains|slf4j)',
    'org.(flowable|activiti|camunda|flywaydb|liquibase|hibernate|mapstruct|eclipse|glassfish|graalvm|jasypt)',
    'com.(alibaba|aliyun|baomidou|google|fasterxml|mysql|squareup|amazonaws|xuxueli|zaxxer|netflix|oracle)',
    'com.github.(pagehelper|xiaoymin|ulisesbocchio|binarywang|ben-manes|yulichang)',
    'io.(springfox|swagger|seata|micrometer|netty|projectreactor|jsonwebtoken|minio|grpc|spring|opentelemetry|zipkin)',
    'io.github.(openfeign|resilience4j)',
    'cn.(hutool|dev33)|de.codecentric|tk.mybatis|software.amazon|jakarta|javax',
  ]
    .join('|')
    .replaceAll('.', '\\.')})(\\.|$)`,
);

export function isWellKnown(group: string): boolean {
  return knownGroups.test(group);
}

/** Whether a library may bring starters or settings: one of the app's own organisation, or one named like a starter. */
export function mayConfigure(group: string, artifact: string, ownGroup: string): boolean {
  if (isWellKnown(group)) return false;
  const organisation = ownGroup.split('.').slice(0, 2).join('.');
  return (
    `${group}.`.startsWith(`${organisation}.`) || /starter|cloud|nacos|launch|boot|config|framework/.test(artifact)
  );
}

const maxNamed = 6;

export function namesOf(unread: readonly Unread[]): string {
  const names = [...new Set(unread.map(({ name }) => name))];
  return names.slice(0, maxNamed).join(', ') + (names.length > maxNamed ? `, … (+${names.length - maxNamed})` : '');
}
