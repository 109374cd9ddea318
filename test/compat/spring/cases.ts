/** Apps on which Explain must agree with the real thing. No case states a value: the running app is the judge. */
export interface Case {
  name: string;
  mode: 'bootstrap' | 'import';
  /** The lowest and highest Spring Boot version that the case is for. */
  from?: string;
  before?: string;
  files: Record<string, string>;
  /** By `[[namespace/]group/]dataId`. */
  nacos: Record<string, string>;
  failover?: Record<string, string>;
  profiles?: string[];
  overrides?: string[];
  startFails?: boolean;
  /** It starts, but no import gives it a source. */
  loadsNone?: boolean;
}

const config = 'spring.cloud.nacos.config';
const orders = (...lines: string[]) =>
  ['spring.application.name: orders', `${config}.file-extension: yaml`, ...lines].join('\n');
const importing = (locations: string[], ...lines: string[]) =>
  [`spring.config.import: ${JSON.stringify(locations)}`, ...lines].join('\n');

/** Every source sets `who` and a key of its own. */
const says = (name: string, separator = ': ') => `who${separator}${name}\nonly.${name}${separator}x\n`;
const saying = (...names: string[]) =>
  Object.fromEntries(
    names.map((name) => [name, says(name.replace(/\W/g, ''), name.endsWith('.properties') ? '=' : ': ')]),
  );

const formats = {
  'scalars.yaml': [
    'bool: [yes, No, ON, off, y, n, True, tRue]',
    'int: [010, 089, 0x1F, 0o7, 0b11, 1_000, 2:15, 02:15, -0, +7, 12345678901234567890, -1:30]',
    'float: [1.10, 2e2, 25000000.0, .5, 1., 0.0001, -.inf, .NaN, 1:30.5, 1.0.0, 1_0.5, 6.02e+23]',
    'text: [2001-02-03, "010", \'it\'\'s\', !!str 1.10, 中文, "a\\tb", 2001-02-03 04:05:06]',
    'empty: {nothing: , tilde: ~, list: [], map: {}, text: ""}',
    'codes: {404: gone, on: x, 1.50: y, "[a.b]": z, "7": quoted}',
    'base: &base {host: h, port: 1}',
    'copy: {<<: *base, port: 2}',
    'nested: [[1, 2], {a: [3]}]',
    'literal: |\n  one\n  two',
    'folded: >-\n  one\n  two',
    'flow: [\n  1,\n  2\n]',
  ].join('\r\n'),
  'text.properties': [
    'p.chinese=你好，世界',
    'p.escaped=\\u4e2d\\t\\x\\\\',
    'p.wide=a\u3000b',
    'p.colon : v ',
    'p.space  v w',
    'p.long=a\\\r\n    b',
    'p.list[]=x, y',
    'p.twice=1',
    'p.twice=2',
    'p.bare',
    'p.名称=值',
    '! comment',
  ].join('\r\n'),
  'marked.properties': '\uFEFFmarked.first=1\nmarked.second=2',
  'marked.yaml': '\uFEFFmarked.third: 3',
  'data.json': '{"j": {"n": 1.50, "big": 1e10, "list": [1, {"a": true}], "none": null, "e": [], "x": {"value": "v"}}}',
  'data.xml': '<x id="1"><a>one</a><a>two</a><b value="v"/><c><!-- note --></c><d><![CDATA[<d>]]></d></x>',
  'twice.yaml': 'broken.a: 1\nbroken.a: 2',
  'tagged.yaml': 'broken.b: !secret x',
  'escape.properties': 'broken.c=C:\\users',
  'notes.txt': 'broken.d=1',
};

const placeholders = {
  'orders.yaml': [
    'db.host: nacos',
    'db.url: jdbc://${db.host}:${db.port:3306}/${spring.application.name}',
    'ph.nested: ${db.${ph.which}}',
    'ph.which: host',
    'ph.fallback: ${absent:${also.absent:a:b}}',
    'ph.blank: ${absent:}',
    'ph.braces: ${absent:{"a":1}}',
    'ph.eager: ${db.host:${absent}}',
    'ph.missing: ${absent}',
    'ph.cycle: ${ph.cycle}',
    'ph.open: ${db.host',
    'ph.escaped: \\${db.host}',
    'ph.env: ${DB_USER:nobody} ${db.user}',
    'my.maxSize: camel',
    'my.min_size: snake',
    'my.env-size: nacos',
    'my.envCamel: nacos',
    'my.list: [a]',
    'my.items: [{id: nacos}]',
  ].join('\n'),
};
const underPlaceholders =
  'db.host: local\nmy.max-size: kebab\nmy.minSize: camel\nmy.list: [x, y, z]\nph.local: ${db.host}';
const variables = ['DB_USER=root', 'MY_ENV_SIZE=env', 'MY_ENVCAMEL=env', 'MY_ITEMS_0_ID=env'];

const layered = ['--who=argument', '-Dwho=system', 'WHO=variable', '-Dfrom.system=system', 'FROM_ENV=variable'];
const documents = [
  'doc.a: first\ndoc.list: [1, 2, 3]',
  'spring.config.activate.on-profile: dev\ndoc.a: dev\ndoc.list: [9]',
  'spring.config.activate.on-profile: "!dev | (eu & us)"\ndoc.a: other\ndoc.b: other',
].join('\n---\n');

const flagged = (name: string, flags: string): Case => ({
  name: `the override flags: ${name}`,
  mode: 'bootstrap',
  files: {
    'bootstrap.yml': orders('from.boot: local'),
    'application.yml': 'from.app: local\nspring.cloud.config.override-none: true',
  },
  nacos: { 'orders.yaml': `who: nacos\nfrom: {system: n, env: n, app: n, boot: n}\nspring.cloud.config: {${flags}}` },
  overrides: layered,
});

export const cases: Case[] = [
  {
    name: 'shared and extension configs, groups, a namespace and profiles',
    mode: 'bootstrap',
    files: {
      'bootstrap.yml': orders(
        `${config}:\n  namespace: dev\n  group: SHOP`,
        '  shared-configs: [a.yaml, {dataId: b.yaml, group: OTHER}, {data-id: absent.yaml}, x.yaml]',
        '  extension-configs: [{data-id: x.yaml, refresh: true}, {data-id: y.properties}]',
      ),
    },
    nacos: saying(
      ...['a.yaml', 'x.yaml', 'y.properties', 'orders.yaml'].map((dataId) => `dev/DEFAULT_GROUP/${dataId}`),
      ...['orders', 'orders.yaml', 'orders-dev.yaml', 'orders-eu.yaml', 'a.yaml'].map((dataId) => `dev/SHOP/${dataId}`),
      'dev/OTHER/b.yaml',
    ),
    profiles: ['dev', 'eu'],
  },
  {
    name: 'older spellings, a prefix and a placeholder in a dataId',
    mode: 'bootstrap',
    files: {
      'bootstrap.yml': orders(
        'spring.profiles.active: dev',
        `${config}: {prefix: shop, shared-dataids: "a.yaml, b.yaml", refreshable-dataids: c.yaml}`,
        `${config}.ext-config[0].data-id: x-\${spring.profiles.active}.\${${config}.file-extension}`,
      ),
    },
    nacos: saying('a.yaml', 'b.yaml', 'c.yaml', 'x-dev.yaml', 'shop.yaml', 'shop-dev.yaml', 'orders.yaml'),
  },
  {
    name: 'a profile set in application.yml, with includes and a group',
    mode: 'bootstrap',
    files: {
      'bootstrap.yml': orders(),
      'bootstrap-dev.yml': `${config}.group: MISSED`,
      'application.yml': 'spring.profiles: {active: dev, include: base, group.dev: [eu]}',
      ...saying('application-dev.yml', 'application-eu.yml', 'application-base.yml'),
    },
    nacos: saying('orders-dev.yaml', 'orders-eu.yaml', 'orders-base.yaml'),
  },
  {
    name: 'profiles set in both bootstrap.yml and application.yml',
    mode: 'bootstrap',
    files: {
      'bootstrap.yml': orders('spring.profiles.active: dev', 'both: bootstrap'),
      'application.yml': 'spring.profiles.active: eu\nboth: application\nspring.application.name: renamed',
      ...saying('bootstrap-dev.yml', 'bootstrap-eu.yml', 'application-dev.yml', 'application-eu.yml'),
    },
    nacos: saying('orders-dev.yaml', 'orders-eu.yaml', 'renamed-dev.yaml', 'renamed-eu.yaml'),
  },
  {
    name: 'the order of local files',
    mode: 'bootstrap',
    files: {
      'bootstrap.yml': orders(),
      ...saying('application.yml', 'application.yaml', 'config/application.yml', 'application-dev.yml'),
      ...saying('./application.yml', './config/application.yml', './config/a/application.yml', './application-eu.yml'),
      ...saying('config/application-dev.yml', 'application-eu.yml', 'bootstrap.properties'),
      'application.properties': 'latin=中文\nescaped=\\u4e2d\n#---\nsecond=2',
    },
    nacos: {},
    profiles: ['dev', 'eu'],
  },
  {
    name: 'local documents under spring.profiles',
    mode: 'bootstrap',
    before: '3.0',
    files: {
      'bootstrap.yml': orders(),
      'application.yml': [
        'a: 0',
        'spring.profiles: eu\na: eu',
        'spring.profiles: dev\na: dev',
        'spring.profiles: "!us"\nb: 1',
        'spring.profiles: us\nc: 1',
      ].join('\n---\n'),
    },
    nacos: {},
    profiles: ['dev', 'eu'],
  },
  flagged('none', 'allow-override: true'),
  flagged('override-none', 'override-none: true'),
  flagged('below system properties', 'overrideSystemProperties: false'),
  flagged('not allowed', 'allow-override: false, override-none: true'),
  {
    name: 'formats',
    mode: 'bootstrap',
    files: {
      'bootstrap.yml': orders(`${config}.shared-configs: ${Object.keys(formats)}`),
      'application.yml': 'j.none: local',
    },
    nacos: formats,
  },
  {
    name: 'placeholders, spellings and lists',
    mode: 'bootstrap',
    files: { 'bootstrap.yml': orders(), 'application.yml': underPlaceholders },
    nacos: { ...placeholders, 'orders-dev.yaml': 'my.envSize: higher' },
    overrides: variables,
    profiles: ['dev'],
  },
  {
    name: 'several documents, and a failover file',
    mode: 'bootstrap',
    files: { 'bootstrap.yml': orders() },
    nacos: { 'orders.yaml': documents, ...saying('orders-dev.yaml') },
    failover: { 'orders-dev.yaml': says('failover') },
    profiles: ['dev'],
  },
  {
    name: 'an import in bootstrap.yml',
    mode: 'bootstrap',
    from: '2.4',
    files: {
      'bootstrap.yml': orders(importing(['nacos:a.yaml'])),
      ...saying('application.yml', 'application-dev.yml'),
    },
    nacos: saying('a.yaml', 'orders.yaml'),
    profiles: ['dev'],
  },
  {
    name: 'import order, groups, repeats and profile files',
    mode: 'import',
    files: {
      'application.yml': importing(
        ['nacos:a.yaml', 'optional:nacos:b.yaml?group=OTHER', 'nacos:absent.yaml', 'nacos:bare', 'nacos:a.yaml'],
        orders(`${config}: {namespace: dev, group: SHOP}`, says('application')),
      ),
      'application-dev.yml': importing(['nacos:c.yaml', 'nacos:bare?refreshEnabled=false'], says('dev')),
      ...saying('application-eu.yml'),
    },
    nacos: saying('dev/SHOP/a.yaml', 'dev/OTHER/b.yaml', 'dev/SHOP/c.yaml', 'dev/SHOP/bare', 'dev/SHOP/a-dev.yaml'),
    profiles: ['dev', 'eu'],
  },
  {
    name: 'a preference for the remote, and an import on the command line',
    mode: 'import',
    files: {
      'application.yml': importing(['nacos:a.yaml?preference=remote', 'nacos:b.yaml']),
      ...saying('application-dev.yml', './application.yml'),
    },
    nacos: saying('a.yaml', 'b.yaml', 'c.yaml'),
    profiles: ['dev'],
    overrides: ['--spring.config.import=nacos:c.yaml', 'SPRING_APPLICATION_JSON={"from": {"json": 1}}'],
  },
  {
    name: 'settings in a profile file come too late',
    mode: 'import',
    files: {
      'application.yml': importing(['nacos:a.yaml'], 'spring.profiles.active: dev'),
      'application-dev.yml': importing(['nacos:b.yaml'], `${config}: {namespace: dev, group: SHOP}`),
    },
    nacos: saying('a.yaml', 'b.yaml', 'SHOP/b.yaml', 'dev/SHOP/a.yaml', 'dev/SHOP/b.yaml'),
  },
  {
    name: 'settings in a profile document, placeholders in imports and imported files',
    mode: 'import',
    files: {
      'application.yml': [
        orders(
          importing(['classpath:extra/more.yml', 'nacos:${spring.application.name}-${spring.profiles.active}.yaml']),
          'spring.profiles.active: dev',
        ),
        'spring.config.activate.on-profile: dev\nspring.cloud.nacos: {namespace: dev, group: SHOP}',
        importing(['nacos:never.yaml'], 'spring.config.activate.on-profile: prod'),
      ].join('\n---\n'),
      'extra/more.yml': importing(['near.properties'], says('more')),
      ...saying('extra/near.properties', 'extra/more-dev.yml'),
    },
    nacos: {
      'dev/SHOP/orders-dev.yaml': importing(['nacos:never.yaml'], says('nacos')),
      ...saying('dev/SHOP/never.yaml'),
    },
  },
  {
    name: 'formats',
    mode: 'import',
    files: {
      'application.yml': importing(
        Object.keys(formats).map((dataId) => `optional:nacos:${dataId}`),
        'j.none: local',
      ),
    },
    nacos: formats,
  },
  {
    name: 'placeholders, spellings and lists',
    mode: 'import',
    files: { 'application.yml': importing(['nacos:orders.yaml'], orders(underPlaceholders)) },
    nacos: placeholders,
    overrides: [...variables, ...layered],
  },
  {
    name: 'several documents, and a failover file',
    mode: 'import',
    files: { 'application.yml': importing(['nacos:a.yaml', 'nacos:b.yaml', 'nacos:c.properties']) },
    nacos: {
      'a.yaml': documents,
      ...saying('b.yaml'),
      'c.properties': 'c=1\n#---\nspring.config.activate.on-profile=us\nc=2',
    },
    failover: { 'b.yaml': says('failover') },
    profiles: ['dev'],
  },
  {
    name: 'an address that a sibling import would resolve',
    mode: 'import',
    files: {
      'application-dev.yml': importing(['classpath:more.yml', 'optional:nacos:a.yaml']),
      'more.yml': 'where: 127.0.0.1:1',
    },
    nacos: {},
    profiles: ['dev'],
    overrides: [`-D${config}.server-addr=\${where}`],
    startFails: true,
  },
  {
    name: 'a gap in the list of imports',
    mode: 'import',
    files: { 'application.properties': 'spring.config.import[0]=nacos:a.yaml\nspring.config.import[2]=nacos:b.yaml' },
    nacos: saying('a.yaml', 'b.yaml'),
    startFails: true,
  },
  {
    name: 'a preference in a profile document costs an optional import its keys',
    mode: 'import',
    files: {
      'application.yml': `${importing(['optional:nacos:a.yaml'])}\n---\nspring.config.activate.on-profile: dev\n${config}.preference: remote`,
    },
    nacos: saying('a.yaml'),
    profiles: ['dev'],
    loadsNone: true,
  },
  {
    name: 'no import',
    mode: 'import',
    from: '2.7',
    files: { 'application.yml': orders() },
    nacos: {},
    startFails: true,
  },
  {
    name: 'a required import that does not parse',
    mode: 'import',
    files: { 'application.yml': importing(['nacos:twice.yaml']) },
    nacos: formats,
    startFails: true,
  },
];
