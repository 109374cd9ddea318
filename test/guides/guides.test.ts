import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { canMakeLan } from '../support/lan.ts';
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

describe.runIf(canMakeLan)('the commands run as printed', () => {
  test('debug.md', async () => {
    const output = await runGuide('debug.md', { files: shop });
    expect(output).toMatch(/discount = 99\n[^]*Undid[^]*discount = 10\n/);
  });

  test('present.md', async () => {
    expect(await runGuide('present.md')).toMatch(/200 of 200 were listening/);
  });
});
