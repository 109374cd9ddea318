import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { canMakeLan } from '../support/lan.ts';
import { shop as repository } from '../tools/setup/repositories.ts';
import { hasMariaDb } from '../support/mariadb.ts';
import { commandsOf, guidesFolder, runGuide } from './run-guide.ts';

const guides = readdirSync(guidesFolder).filter((file) => /^[\w-]+\.md$/.test(file));

test.each(guides)('%s has the same commands in Chinese', (file) => {
  expect(commandsOf(file)).not.toBe('');
  expect(commandsOf(file.replace('.md', '.zh-CN.md'))).toBe(commandsOf(file));
});

const shop = {
  'shop/pom.xml': `<project><artifactId>shop</artifactId><dependencies><dependency>
    <groupId>com.alibaba.cloud</groupId><artifactId>spring-cloud-starter-alibaba-nacos-config</artifactId>
    <version>2021.0.6.0</version></dependency></dependencies></project>`,
  'shop/src/main/resources/application.properties': [
    'spring.application.name=shop',
    'spring.cloud.nacos.server-addr=127.0.0.1:8848',
    'spring.config.import=nacos:shop.yaml',
    'discount=1',
  ].join('\n'),
};

/** A second Confdesk is the team's Nacos, and `java` stands in for an app that reads its config and calls a service. */
const team = {
  files: {
    hosts: '127.0.0.1 localhost\n127.0.0.2 nacos.corp\n',
    'forward.cjs': `const net = require('net');
      for (const port of [8848, 9848])
        net.createServer((near) => near.pipe(net.connect(port + 10000, '127.0.0.1')).pipe(near)).listen(port, '127.0.0.2');`,
  },
  given: `mount --bind hosts /etc/hosts
    "$NODE" forward.cjs &
    confdesk serve --in-memory --port 18848
    call() { "$NODE" -e 'fetch(process.argv[2], { method: process.argv[1] }).then((r) => r.text()).then(console.log)' "$@"; }
    call POST 'http://127.0.0.1:18848/nacos/v1/cs/configs?tenant=dev&group=DEFAULT_GROUP&dataId=orders.yaml&content=spring.datasource.url:+shared'
    call POST 'http://127.0.0.1:18848/nacos/v1/ns/instance?namespaceId=dev&serviceName=payments&ip=192.0.2.7&port=80&ephemeral=false'
    java() {
      call GET "http://\${3#*=}/nacos/v1/cs/configs?tenant=dev&group=DEFAULT_GROUP&dataId=orders.yaml"
      call GET "http://\${3#*=}/nacos/v1/ns/instance/list?namespaceId=dev&serviceName=payments"
    }`,
};

const withDatabase = {
  files: {
    'mine/DEFAULT_GROUP/mine.yaml': 'a: 1',
    'init.sql': "CREATE DATABASE nacos;\nGRANT ALL ON nacos.* TO nacos@'127.0.0.1' IDENTIFIED BY 'secret';\n",
  },
  given: `db="--no-defaults --datadir=$HOME/db --innodb-log-file-size=8M --innodb-flush-log-at-trx-commit=2"
    mariadb-install-db $db --auth-root-authentication-method=normal --skip-test-db >/dev/null
    mariadbd $db --user=root --socket=$HOME/socket --init-file=$HOME/init.sql &
    confdesk serve --seed mine
    kill $!
    wait $!
    until mariadb --no-defaults -h 127.0.0.1 -unacos -psecret nacos -e 'DO 0' 2>/dev/null; do sleep 0.2; done`,
};

describe.runIf(canMakeLan)('the commands run as printed', () => {
  test('debug.md', async () => {
    const output = await runGuide('debug.md', { files: shop });
    expect(output).toMatch(
      /discount = 99\n +from DEFAULT_GROUP@shop\.yaml \(failover file \/.*\/shop\.yaml\), line 1\n/,
    );
    expect(output).toMatch(/Undid[^]*discount = 10\n +from DEFAULT_GROUP@shop\.yaml, line 1\n/);
  });

  test('team.md', async () => {
    const output = await runGuide('team.md', team);
    expect(output).toMatch(
      /url: shared\n[^]*url +jdbc:mysql:\/\/localhost\/shop +shared +on[^]*192\.0\.2\.7:80 .*team/,
    );
  });

  test('project.md', async () => {
    const files = Object.fromEntries(Object.entries(repository).map(([path, text]) => [`shop/${path}`, text]));
    const output = await runGuide('project.md', { files });
    expect(output).toMatch(
      /The plan is applied[^]*found +dev\/DEFAULT_GROUP\/orders.yaml +Your edit is kept[^]*limit: 50/,
    );
  });

  test.runIf(hasMariaDb)('several-nodes.md', async () => {
    const output = await runGuide('several-nodes.md', withDatabase);
    expect(output).toMatch(/Nothing was copied[^]*Copied 1,[^]*MySQL at [^]*discount: 10\n[^]*Copied 2,/);
  });

  test('present.md', async () => {
    expect(await runGuide('present.md')).toMatch(/200 of 200 were listening/);
  });
});
