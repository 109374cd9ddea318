import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { wordsOf } from '../../server/model/messages/message.ts';
import { sourceOfFile } from '../../server/transfer/sources/source.ts';
import { folderOf, keyNamed, testServer } from '../support/server.ts';
import { gbkBytes, published, summaryOf } from './support.ts';

const read = async (sql: string | Buffer, encoding?: string) =>
  (await sourceOfFile('nacos.sql', Buffer.from(sql))).read({ namespace: 'public', encoding });
const summary = async (sql: string | Buffer, encoding?: string) => summaryOf(await read(sql, encoding));
const into = 'INSERT INTO config_info (data_id, group_id, content, tenant_id) VALUES';
const one = (literal: string) => `${into} ('a', 'G', ${literal}, '');\n`;

describe('content is what a database would hold', () => {
  test.each([
    [String.raw`'\0\b\n\r\t\Z\\\'\"\%\_\q''x"'`, '\0\b\n\r\t\x1a\\\'"\\%\\_q\'x"'],
    [`"a""b';" ' -- /* #'`, `a"b'; -- /* #`],
    ["'line\r\nbreak\r'", 'line\nbreak\r'],
    ["_utf8mb4'配' /* a comment */", '配'],
    ['0xE9858D', '配'],
    ["CONCAT(N'a', X'62', 1)", 'ab1'],
  ])('%s', async (literal, content) => {
    expect(await summary(one(literal))).toEqual({ 'public/G/a': content });
  });

  test.each([
    [
      'an update',
      `${one("'x x'")} UPDATE config_info SET content = REPLACE(content, 'x', '$&'), md5 = MD5(content) WHERE id = 1 AND data_id LIKE 'a%';`,
      '$& $&',
    ],
    [
      'an update of other rows',
      `${one("'x'")} UPDATE config_info SET content = 'y' WHERE tenant_id <> '' OR id IN (2, 3);`,
      'x',
    ],
    [
      'a delete that finds nothing',
      `TRUNCATE config_info; ${one("'x'")} DELETE FROM config_info WHERE data_id = 'b';`,
      'x',
    ],
    ['REPLACE', one("'x'") + one("'y'").replace('INSERT', 'REPLACE'), 'y'],
    ['INSERT IGNORE', one("'x'") + one("'y'").replace('INSERT', 'INSERT IGNORE'), 'x'],
    [
      'ON DUPLICATE KEY',
      one("'x'") + one("'y'").replace(';', ' ON DUPLICATE KEY UPDATE content = CONCAT(content, VALUES(content));'),
      'xy',
    ],
    [
      'variables',
      `SET @text := 'x'; INSERT nacos.config_info SET data_id = 'a', group_id = 'G', content = @text\n`,
      'x',
    ],
    ['no backslash escapes', `SET sql_mode = CONCAT(@@sql_mode, ',NO_BACKSLASH_ESCAPES'); ${one("'x\\'")}`, 'x\\'],
    [
      'no schema and no column list',
      `INSERT INTO config_info VALUES (1, 'a', 'G', 'x', 'stale', NOW(), NOW()${', NULL'.repeat(9)});`,
      'x',
    ],
    [
      'its own column order',
      `CREATE TABLE config_info (content text, group_id char(9) DEFAULT 'G', data_id char(9), KEY k (data_id)); INSERT INTO config_info VALUES ('x', DEFAULT, 'a');`,
      'x',
    ],
    [
      'keys and columns added afterwards',
      `${one("'x'")} ALTER TABLE config_info ADD PRIMARY KEY (id), ADD COLUMN more text AFTER md5, MODIFY id bigint AUTO_INCREMENT, AUTO_INCREMENT=2;`,
      'x',
    ],
    [
      'a routine on other tables',
      `DELIMITER $$\nCREATE PROCEDURE p() BEGIN DELETE FROM t; END$$\nDELIMITER ;\n${one("'x'")}`,
      'x',
    ],
  ])('with %s', async (_name, sql, content) => {
    expect(await summary(sql)).toEqual({ 'public/G/a': content });
  });

  test('in other encodings', async () => {
    const [before, after] = one("'|'").split('|');
    // The second character ends in the byte of a backslash.
    const gbk = Buffer.concat([Buffer.from(before!), gbkBytes, Buffer.from([0x95, 0x5c]), Buffer.from(after!)]);
    const expected = { 'public/G/a': 'name: 配置中心昞' };
    expect(await summary(gbk)).toEqual({ 'nacos.sql': 'not-utf8' });
    expect(await summary(gbk, 'gbk')).toEqual(expected);
    expect(await summary(Buffer.concat([Buffer.from('/*!40101 SET NAMES gbk */;\n'), gbk]))).toEqual(expected);
    for (const encoding of ['utf8', 'utf16le'] as const) {
      expect(await summary(Buffer.from(`\uFEFF${one("'配'")}`, encoding))).toEqual({ 'public/G/a': '配' });
    }
  });
});

test.each([
  ["DELETE FROM config_info WHERE data_id = 'a';", 'simple updates'],
  ['DROP TABLE IF EXISTS config_info;', 'simple updates'],
  ['INSERT INTO config_info SELECT * FROM old;', 'simple updates'],
  ["UPDATE t JOIN config_info c SET c.content = 'y';", 'simple updates'],
  ['ALTER TABLE config_info DROP COLUMN content;', 'simple updates'],
  ["UPDATE config_info SET content = 'y' WHERE data_id = 'A';", 'which rows'],
  ['UPDATE config_info SET content = UPPER(content);', 'value of content'],
  [one("'again'"), 'same id or name as that of line 1'],
  [`${into} ('b', 'G', 'x');`, '3 values for 4 columns'],
  [`BEGIN; ${into} ('b', 'G', 'x', '');`, 'never committed'],
  [`-- ends in CR\r${into} ('b', 'G', 'x', '');\n`, 'carriage return alone'],
  ["INSERT INTO config_info\u00A0(data_id, group_id, content) VALUES ('b', 'G', 'x');", 'no-break'],
  ['LOCK TABLES users WRITE;', 'cut short'],
  ['COPY public.config_info (id) FROM stdin;', '"COPY" is not expected'],
  ['INSERT INTO "public"."config_info" VALUES (1);', 'Only MySQL'],
  ['SET standard_conforming_strings = on;', 'Only MySQL'],
])('%s is refused with its line', async (statement, why) => {
  await expect(read(`${one("'x'")}-- a comment\n${statement}`)).rejects.toThrow(new RegExp(`line 3\\. .*${why}`));
});

test('a script that is cut anywhere in a statement is refused, and so is one of another database', async () => {
  const first = one("'x'");
  const whole = `${first}${into} ('b', 'G', 'it\\'s', ''), /* next */ ('c', 'G', '2', '');`;
  for (let length = first.length + 1; length < whole.length; length++) {
    await expect(read(whole.slice(0, length)), `${length}`).rejects.toThrow('line 2.');
  }
  await expect(read('\nCREATE TABLE t (a int);')).rejects.toThrow(/line 2\. .*no dump of Nacos/);
});

test('lines that end in CR alone are named as the cause where they hide statements, and so is an empty file', async () => {
  const withCr = (sql: string) => sql.replaceAll('\n', '\r');
  expect(await summary(withCr(one("'x'")))).toEqual({ 'public/G/a': 'x' });
  expect(await summary(`-- converted twice\r\r\n${one("'x\u00A0'")}`)).toEqual({ 'public/G/a': 'x\u00A0' });
  await expect(read(withCr(`-- a dump\n${one("'x'")}`))).rejects.toThrow(/line 1\. .*carriage return alone/);
  await expect(read(withCr(`${one("'x'")}# more\n${one("'y'")}`))).rejects.toThrow(/line 2\. .*carriage return alone/);
  await expect(read('')).rejects.toThrow('holds no statement');
});

test('equal twins are one config, and twins that differ are named', async () => {
  const contents = await read(
    `${into} ('a', 'G', '1', ''), ('a', 'G', '1', 'public'),\n('b', 'G', '1', 'public'),\n('b', 'G', '2', '');`,
  );
  expect(summaryOf(contents)).toEqual({ 'public/G/a': '1', 'public/G/b': 'twins-differ' });
  expect(contents.items).toHaveLength(2);
  expect(wordsOf(contents.items[1]!.detail!)).toMatch(/nacos.sql:3.*nacos.sql:2/);
});

test('a seed brings details, namespaces, gray releases and aggregates, and a second start changes nothing', async () => {
  const rule = (type: string, expr: string) => JSON.stringify({ type, version: '1.0.0', expr });
  const sql = `
    INSERT INTO config_info (id, data_id, group_id, content, tenant_id, type, c_desc) VALUES (7, 'a', 'G', 'live', '7f3a', 'yaml', 'main');
    INSERT INTO config_tags_relation (id, tag_name) VALUES (7, 'x'), (7, 'y');
    INSERT INTO tenant_info (kp, tenant_id, tenant_name) VALUES ('1', '7f3a', 'dev'), ('1', 'empty', 'test');
    INSERT INTO config_info_gray (data_id, group_id, content, tenant_id, gray_name, gray_rule) VALUES
      ('a', 'G', 'new beta', '7f3a', 'beta', '${rule('beta', '10.0.0.1,10.0.0.2')}'), ('a', 'G', 'x', '7f3a', 'odd', '${rule('plugin', 'x')}');
    INSERT INTO config_info_beta (data_id, group_id, content, tenant_id, beta_ips) VALUES ('a', 'G', 'old beta', '7f3a', '10.0.0.9');
    INSERT INTO config_info_tag (data_id, group_id, content, tenant_id, tag_id) VALUES ('a', 'G', 'tagged', '7f3a', 'blue');
    INSERT INTO config_info_aggr (data_id, group_id, content, tenant_id, datum_id) VALUES
      ('a', 'G', 'leftover', '7f3a', '1'), ('b', 'G', 'second', '7f3a', '2'), ('b', 'G', 'first', '7f3a', '10');
    INSERT INTO users VALUES ('nacos', 'x', TRUE);`;
  const contents = await read(sql);
  expect(contents.items.flatMap((item) => ('reason' in item ? item.reason : []))).toEqual([
    'leftover-parts',
    'gray-rule-unknown',
  ]);
  expect(wordsOf(contents.notes[0]!)).toContain('left out: users.');

  const folder = await folderOf({ 'nacos.sql': sql });
  const options = { seed: join(folder, 'nacos.sql'), dataDir: join(folder, 'data'), log: () => undefined };
  await (await testServer(options)).close();
  const server = await testServer(options);
  const { configs, namespaces } = server.core;
  expect(published(server, '7f3a')).toEqual({ 'G/a': 'live', 'G/b': 'first\r\nsecond' });
  expect(namespaces.list().map(({ name }) => name)).toEqual(['public', 'dev', 'test']);
  const config = configs.get(keyNamed('a', '7f3a', 'G'))!;
  expect(config).toMatchObject({ revisionCount: 3, details: { type: 'yaml', description: 'main', tags: 'x,y' } });
  expect(config.grays.map((gray) => [gray.name, gray.rule[0]?.values, configs.text(gray)])).toEqual([
    ['beta', ['10.0.0.1', '10.0.0.2'], 'new beta'],
    ['tag_blue', ['blue'], 'tagged'],
  ]);
  expect(configs.history(keyNamed('b', '7f3a', 'G'))).toMatchObject([
    { details: { description: 'Merged from 2 parts in config_info_aggr.' } },
  ]);
});
