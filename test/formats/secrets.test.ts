import fc from 'fast-check';
import { expect, test } from 'vitest';
import { validateConfig } from '../../server/formats/parse.ts';
import { findSecrets, mask, maskSecrets, maskValue } from '../../server/formats/secrets.ts';
import { wordsOf } from '../../server/model/messages/message.ts';

/** «…» is what must be hidden, and all else must stay. */
const cases = [
  'spring:\n  datasource:\n    password: «p@ss w#rd»\n    username: root',
  'password: "«a\\"b»"\nuser: x',
  "secret: '«it''s»'",
  'db.password=«hunter2»\r\ndb.user=root',
  'db.password=«one\\»\n«two»\nuser=x',
  'db.password «hunter2»',
  '\uFEFFpassword: «hunter2»\nuser: x',
  'password: «one»\ruser: x',
  '# old.password = «hunter2»',
  'export DB_PWD=«hunter2»',
  'accessKeyId: «abc»\naesKey: «abc»\njwt.key=«abc»\nrefresh-token: «abc»\nak: «abc»',
  '{"apiKey":"«abc»","pwd":«1234»,"name":"shop"}',
  '{\n  "tokens": [\n    «"abc",»\n    «"def"»\n  ],\n  "name": "shop"\n}',
  '{\n  "password":\n    «"abc",»\n  "name": "shop"\n}',
  '{"inner": "{\\"password\\":\\"«abc»\\"}"}',
  'private-key: |\n  «line one»\n\n  «line two»\nname: shop',
  'password:\n  «hunter2»\nname: shop',
  'password: «first»\n  «second»\nname: shop',
  'tokens:\n- «abc»\n- «def»\nname: shop',
  'credentials:\n  user: «root»\n  pin: «1234»\nname: shop',
  '- password: «abc»\n  name: shop\n- name: other',
  'env:\n  - name: DB_PASSWORD\n    value: «hunter2»\n  - name: MODE\n    value: fast',
  '[db]\npassword = """\n«abc»\n"""\nuser = "root"',
  '<db><password>«abc»</password><user>root</user></db>',
  '<db user="root" password="«abc»"/>',
  '<property name="password" value="«abc»"/><property name="user" value="root"/>',
  '<entry key="db.password">«abc»</entry><entry key="db.user">root</entry>',
  '<secret>«<![CDATA[a<b]]>»</secret>',
  'url: redis://:«abc»@cache:6379/0',
  'url: mongodb://root:«p@ss»@db/app',
  'dsn: root:«abc»@tcp(db:3306)/app',
  'url=jdbc:mysql://db/app?user=root&password=«abc»&useSSL=false',
  'url=jdbc:oracle:thin:scott/«tiger»@db:1521/app',
  'login: ${DB_PASSWORD:«abc}»',
  'header: Bearer «abc123def456»',
  'id: «eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln»',
  '-----BEGIN RSA PRIVATE KEY-----\n«MIIabc»\n«def»\n-----END RSA PRIVATE KEY-----',
  '数据库密码：«abc»',
  'password: «"never closed»',
  'password:\nuser: root',
  'key-prefix: shop\nmonkey: 1\nbypass: true\nurl: http://shop:8080/a\nmail: me@shop.example',
  'Basic settings. The token expired a while ago.',
];

test.each(cases)('%j', (marked) => {
  expect(maskSecrets(marked.replace(/[«»]/g, ''))).toBe(marked.replace(/«.*?»/g, mask));
});

test.each([
  ['password: |hunter2', 'yaml'],
  ['password: !x!hunter2', 'yaml'],
  ['<password>a&hunter2;</password>', 'xml'],
  ['<password>a<hunter2></password>', 'xml'],
] as const)('the syntax error that quotes %s', (text, type) => {
  const message = wordsOf(validateConfig(text, type)[0]!.reason);
  expect(message).toContain('hunter2');
  expect(maskSecrets(message)).not.toContain('hunter2');
});

test('a value shown apart from its key', () => {
  expect(maskValue('db.credentials.user', 'root')).toBe(mask);
  expect(maskValue('tokens[0]', 'abc')).toBe(mask);
  expect(maskValue('db.url', 'mysql://root:abc@db')).toBe(`mysql://root:${mask}@db`);
  expect(maskValue('db.password', '')).toBe('');
});

test('spans are ordered, apart and within one line, whatever the text', () => {
  const pieces = [
    'password',
    'name',
    'value',
    ':',
    '=',
    ' ',
    '\n',
    '\r',
    '"',
    "'",
    '\\',
    '<',
    '>',
    '|',
    '- ',
    '://',
    '@',
    'x',
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(texts, (text) => {
      let end = 0;
      for (const { from, to } of findSecrets(text)) {
        expect(from >= end && to > from && to <= text.length).toBe(true);
        expect(text.slice(from, to)).not.toMatch(/[\r\n]/);
        end = to;
      }
    }),
    { seed: 8, numRuns: 2000 },
  );
});

test.for([
  ['password: ', 'a', ''],
  ['password="', '\\"', '"'],
  ["password='", 'a', "'"],
  ['Bearer 1', 'a', ''],
  ['sk-', 'a', ''],
] as const)('a secret of 9 MB after %s is masked', ([lead, filler, end]) => {
  expect(maskSecrets(lead + filler.repeat(9e6 / filler.length) + end).length).toBeLessThan(20);
});
