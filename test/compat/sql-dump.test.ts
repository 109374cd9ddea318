import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { sourceOfFile } from '../../server/transfer/sources/source.ts';
import { hasMariaDb, startMariaDb, type MariaDb } from '../support/mariadb.ts';

const schema = `DROP TABLE IF EXISTS config_info, his_config_info;
CREATE TABLE config_info (
  id bigint NOT NULL AUTO_INCREMENT COMMENT 'it''s; the (id', data_id varchar(255) NOT NULL, group_id varchar(128),
  content longtext NOT NULL, gmt_create datetime DEFAULT CURRENT_TIMESTAMP, tenant_id varchar(128) DEFAULT '',
  PRIMARY KEY (id), UNIQUE KEY name (data_id, group_id, tenant_id)
) DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
CREATE TABLE his_config_info (content longtext, raw blob);\n`;

const dumpStyles = [
  [],
  ['--skip-extended-insert', '--complete-insert', '--hex-blob'],
  ['--compact', '--skip-quote-names', '--replace'],
  ['--compatible=ansi', '--insert-ignore'],
  ['--no-create-info', '--complete-insert', '--no-autocommit'],
  ['--add-drop-database', '--databases'],
];

const awkward = [
  ...'\'"`\\\0\b\t\x1a\r\n;,()%_#?a配😀\uFEFF\u2028 ',
  '\r\n',
  '-- ',
  '/*',
  '*/',
  '/*!',
  '\\n',
  '\\G',
  "');\n",
  '\nDELIMITER x\n',
  'NULL',
];
const content = fc.string({ unit: fc.constantFrom(...awkward), minLength: 1, maxLength: 30, size: 'max' });
const contents = fc.array(content, { minLength: 20, maxLength: 40 });
const hex = (text: string) => Buffer.from(text).toString('hex').toUpperCase();

const escaped = (text: string) => text.replaceAll('\\', '\\\\').replaceAll('\0', '\\0');
/** As people and Navicat write a string. */
const spellings = [
  (text: string) => `'${escaped(text).replaceAll("'", "''")}'`,
  (text: string) => `"${escaped(text).replaceAll('"', '""')}"`,
  (text: string) => `'${escaped(text).replace(/['"]/g, '\\$&').replaceAll('\r', '\\r').replaceAll('\n', '\\n')}'`,
  (text: string) => `_utf8mb4 X'${hex(text)}'`,
];

describe.skipIf(!hasMariaDb)('an import holds the same bytes as MariaDB', () => {
  let db: MariaDb;
  beforeAll(async () => {
    db = await startMariaDb();
    await db.query('CREATE DATABASE nacos');
  }, 120_000);
  afterAll(() => db?.stop());

  const held = async () => Object.fromEntries(await db.query('SELECT data_id, HEX(content) FROM config_info', 'nacos'));
  async function imported(script: Buffer) {
    const { items } = await (await sourceOfFile('nacos.sql', script)).read({ namespace: 'public' });
    return Object.fromEntries(
      items.map((item) =>
        'config' in item ? [item.config.dataId, hex(item.config.content)] : [item.path, item.reason],
      ),
    );
  }

  test('for each style of mysqldump', async () => {
    await fc.assert(
      fc.asyncProperty(contents, async (texts) => {
        const rows = texts.map((text, index) => `('c${index}', 'G', X'${hex(text)}')`);
        const history = "INSERT INTO his_config_info SELECT content, X'FF275C' FROM config_info;";
        await db.query(
          `${schema} INSERT INTO config_info (data_id, group_id, content) VALUES ${rows.join()}; ${history}`,
          'nacos',
        );
        const expected = Object.fromEntries(texts.map((text, index) => [`c${index}`, hex(text)]));
        for (const style of dumpStyles)
          expect(await imported(await db.dump('nacos', ...style)), style.join(' ')).toEqual(expected);
      }),
      { seed: 16, numRuns: 8, endOnFailure: true },
    );
  }, 120_000);

  test('for scripts written by hand, with updates and either line ending', async () => {
    await fc.assert(
      fc.asyncProperty(contents, fc.constantFrom(...awkward), content, fc.boolean(), async (texts, from, to, crlf) => {
        const spell = (text: string, index: number) => spellings[index % spellings.length]!(text);
        const inserts = texts.map(
          (text, index) =>
            `insert into \`config_info\`(data_id, group_id, content) # it's\nvalue ('c${index}', "G", /* ' */ ${spell(text, index)}); -- "\n`,
        );
        const update = `UPDATE config_info SET content = CONCAT(REPLACE(content, ${spell(from, 2)}, ${spell(to, 0)}), '\\%\\q') WHERE id IN (1, 2, 3) OR data_id LIKE 'c1_';\n`;
        const text = schema + inserts.join('') + update;
        const script = Buffer.from(crlf ? text.replaceAll('\n', '\r\n') : text);
        await db.query(script, 'nacos');
        expect(await imported(script)).toEqual(await held());
      }),
      { seed: 16, numRuns: 20, endOnFailure: true },
    );
  }, 120_000);
});
