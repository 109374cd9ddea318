/** Properties of the parsers outside server/wire. Those of wire formats are in test/wire. */
import { basename } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify as toToml } from 'smol-toml';
import { stringify as toYaml } from 'yaml';
import { javaEnv, readJavaEnv } from '../../server/client/layouts/java-env.ts';
import { formDecode, namingCachePath, parseServiceName, readSwitch } from '../../server/client/layouts/naming-paths.ts';
import { eraOf, eras, erasOf, parseSdk } from '../../server/client/layouts/versions.ts';
import { parseServerAddress, parseServerAddresses } from '../../server/client/server-address.ts';
import { hostNameOf } from '../../server/core/access/access.ts';
import { javaDouble, plainYamlScalar } from '../../server/formats/java-scalars.ts';
import { flattenConfig } from '../../server/formats/parse.ts';
import { parseSdkName } from '../../server/protocols/nacos/sdk-name.ts';
import { decodeBinary, decodeJson, encodeBinary, messageType, toJson } from '../../server/protocols/polaris/codec.ts';
import { decodeTags, encodeTags } from '../../server/protocols/polaris/tags.ts';
import { frameOf, payloadPieces, readFrames } from '../../server/storage/embedded/journal-frames.ts';
import {
  blocksNamed,
  coordinatesIn,
  literalAssignments,
  withoutComments,
} from '../../server/tools/explain/project/gradle-script.ts';
import { uniformName } from '../../server/tools/explain/spring/names.ts';
import { Placeholders } from '../../server/tools/explain/spring/placeholders.ts';
import { matchesProfiles } from '../../server/tools/explain/spring/profiles.ts';
import { formatNamingData, isOneLine, parseNamingData } from '../../server/tools/local-files/naming-data.ts';
import { anyText, check, textOf, unlessRefused } from './properties.ts';

const word = fc.stringMatching(/^k[a-z\d]{0,6}$/);
const port = fc.integer({ min: 1, max: 65_535 });

describe('the journal', () => {
  const journals = fc
    .array(fc.string({ unit: 'binary', size: 'medium' }), { minLength: 1, maxLength: 5 })
    .map((values) => {
      const records = values.map((value, sequence) => ({
        sequence,
        effects: [{ op: 'document' as const, collection: 'c', id: 'i', value }],
      }));
      return { records, frames: records.map((record) => frameOf([...payloadPieces(record)])) };
    });
  const read = (bytes: Buffer) => {
    const records: unknown[] = [];
    readFrames('file', bytes, (record) => records.push(record));
    return records;
  };

  test('cut anywhere gives exactly its whole records', () => {
    check(
      fc.property(journals, fc.nat(), ({ records, frames }, cut) => {
        const bytes = Buffer.concat(frames);
        let left = cut % (bytes.length + 1);
        expect(read(bytes.subarray(0, left))).toEqual(
          records.filter((_, index) => (left -= frames[index].length) >= 0),
        );
      }),
    );
  });

  test('with any byte changed is damaged, never shorter or different', () => {
    check(
      fc.property(journals, fc.nat(), fc.integer({ min: 1, max: 255 }), ({ frames }, at, bits) => {
        const bytes = Buffer.concat(frames);
        bytes[at % bytes.length] ^= bits;
        // A zero that fills the last sector alone is what a torn write leaves.
        fc.pre(bytes.at(-1) !== 0);
        expect(() => read(bytes)).toThrow('is damaged');
      }),
    );
  });
});

describe('config formats', () => {
  const value = fc.stringMatching(/^v[ -~中]{0,8}v$/);
  const trees = fc.dictionary(word, fc.dictionary(word, value, { minKeys: 1 }), { minKeys: 1, maxKeys: 4 });
  const xmlOf = (tree) =>
    typeof tree === 'string'
      ? tree.replace(/[<&>]/g, (character) => `&#${character.charCodeAt(0)};`)
      : Object.entries(tree)
          .map(([name, inner]) => `<${name}>${xmlOf(inner)}</${name}>`)
          .join('');

  test('one tree gives the same keys in every format', () => {
    check(
      fc.property(trees, (tree) => {
        const flat = Object.entries(tree).flatMap(([outer, inner]) =>
          Object.entries(inner).map(([name, text]) => [`root.${outer}.${name}`, text]),
        );
        const texts = {
          json: JSON.stringify({ root: tree }),
          yaml: toYaml({ root: tree }),
          toml: toToml({ root: tree }),
          xml: xmlOf({ root: tree }),
          properties: flat.map(([key, text]) => `${key}=${text.replaceAll('\\', '\\\\')}`).join('\n'),
        };
        for (const [type, text] of Object.entries(texts)) {
          expect(
            [...flattenConfig(text, type as never)!].map(([key, { value }]) => [key, value]),
            type,
          ).toEqual(flat);
        }
      }),
    );
  });

  test('a number keeps its value when printed as Java does and read as YAML', () => {
    check(
      fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (number) => {
        const { kind, value } = plainYamlScalar(javaDouble(number));
        expect([kind, Number(value)]).toEqual(['number', number]);
      }),
    );
    check(
      fc.property(textOf(...'0178_:.+-exb'), (text) => {
        const { kind, value } = plainYamlScalar(text);
        return kind !== 'number' || !Number.isNaN(Number(value));
      }),
    );
  });
});

describe("SDKs' names and files", () => {
  test('a Java cache folder leads back to a server and versions that give the same folder', () => {
    const host = fc.oneof(fc.ipV4(), fc.constantFrom('localhost', 'nacos.corp', 'nacos-dev.corp'));
    const servers = fc.array(fc.tuple(host, port), { minLength: 1, maxLength: 3 });
    const tenant = fc.oneof(word, fc.uuid(), fc.constant(''));
    check(
      fc.property(fc.constantFrom(...erasOf('java')), servers, tenant, (era, list, given) => {
        const [serverAddr, namespace] = [list.map((parts) => parts.join(':')).join(), given || era.blankNamespace];
        const env = javaEnv(era, serverAddr, namespace);
        const origin = readJavaEnv(env, namespace, [serverAddr]);
        expect(origin.eras).toContain(era);
        for (const each of origin.eras) expect(javaEnv(each, origin.serverAddr ?? '', namespace)).toBe(env);
      }),
    );
  });

  test('a naming file is named reversibly', () => {
    const name = anyText.filter((text) => text !== '' && !text.includes('@'));
    check(
      fc.property(fc.record({ group: name, service: name, clusters: fc.oneof(word, fc.constant('')) }), (service) => {
        expect(parseServiceName(formDecode(basename(namingCachePath('folder', service))))).toEqual(service);
      }),
    );
  });

  test('naming data is one line of ASCII that reads back whole, and not at all when cut', () => {
    const instance = fc.record({
      ip: anyText,
      port,
      weight: fc.nat(),
      healthy: fc.boolean(),
      enabled: fc.boolean(),
      clusterName: anyText,
      metadata: fc.dictionary(word, anyText, { noNullPrototype: true }),
    });
    check(
      fc.property(fc.array(instance), fc.nat(), (instances, cut) => {
        const text = formatNamingData({ group: 'G', service: 's' }, instances, []);
        expect([isOneLine(text), /^[ -~]*$/.test(text)]).toEqual([true, true]);
        expect(parseNamingData(text)!.instances).toMatchObject(instances);
        expect(parseNamingData(text.slice(0, cut % text.length))).toBeUndefined();
      }),
    );
  });

  test('a switch file reads the same with any line ending', () => {
    check(
      fc.property(textOf(...'01 x\n'), fc.constantFrom(...eras), fc.constantFrom('\r\n', '\r'), (text, era, ending) => {
        expect(readSwitch(text.replaceAll('\n', ending), era)).toBe(readSwitch(text, era));
      }),
    );
  });

  test('an SDK that is accepted has an era, or is refused by name', () => {
    check(
      fc.property(
        fc.constantFrom('java@', 'go@', 'node', 'constructor@'),
        textOf(...'0123.', '.x'),
        (name, version) => {
          const sdk = unlessRefused(() => parseSdk(name + version.slice(0, 5)));
          const era = sdk && unlessRefused(() => eraOf(sdk));
          return !era || name.startsWith(era.sdk);
        },
      ),
    );
  });

  test("a user agent's version is found whatever follows it", () => {
    check(
      fc.property(word, fc.nat(), anyText, (sdk, major, rest) => {
        expect(parseSdkName(`Nacos-${sdk}-Client:v${major}.1 ${rest}`)).toEqual({ sdk, sdkVersion: `${major}.1` });
      }),
    );
  });

  test('a server address is refused, or its name leads to the same host and port', () => {
    check(
      fc.property(textOf('a', '1', '80', '.', ':', '/', ',', '@', '[::1]', 'http://', 'https://'), (text) => {
        for (const { name, host, port } of unlessRefused(() => parseServerAddresses(text)) ?? []) {
          expect(parseServerAddress(name)).toMatchObject({ host, port });
        }
      }),
    );
  });
});

describe('Gradle scripts', () => {
  const comment = textOf(...'a"\'{}/ ', "x = '1'", "'g:noise:1'").chain((text) =>
    fc.constantFrom(`// ${text}\n`, `/* ${text}\n */`),
  );

  test('comments change no coordinate, value or block, and a string is no comment', () => {
    check(
      fc.property(
        comment,
        comment,
        word,
        word,
        fc.constantFrom('"', "'"),
        (first, second, artifact, version, quote) => {
          const quoted = (text: string) => quote + text + quote;
          const script = withoutComments(
            `${first}url = ${quoted('a://b/*')}\nv = ${quoted(version)}${second}\n` +
              `dependencies { ${first} api("g:${artifact}:$v") { ${second} } }\nother { }`,
          );
          const values = new Map(literalAssignments(script));
          const [block] = blocksNamed(script, /dependencies \{/g);
          expect(Object.fromEntries(values)).toEqual({ url: 'a://b/*', v: version });
          expect(block).toMatch(/\}\s*\}$/);
          expect(block).not.toContain('other');
          expect(coordinatesIn(script, (name) => values.get(name), new Map())).toEqual([[artifact, version]]);
        },
      ),
    );
  });
});

describe("Spring's expressions", () => {
  const known = { a: 'A', b: '${a}${a}', cycle: '${cycle}' };
  const placeholders = (modern: boolean) => new Placeholders((key) => known[key], modern);
  /** A text with what it resolves to. */
  const { template } = fc.letrec<{ template: [string, string] }>((tie) => ({
    template: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom<[string, string]>(
        ['x', 'x'],
        [':', ':'],
        ['', ''],
        ['${a}', 'A'],
        ['${b}', 'AA'],
        ['${${n:a}}', 'A'],
      ),
      fc.tuple(tie('template'), tie('template')).map(([x, y]): [string, string] => [x[0] + y[0], x[1] + y[1]]),
      tie('template').map(([text, value]): [string, string] => [`\${missing:${text}}`, value]),
      tie('template').map(([text]): [string, string] => [`\${a:${text}}`, 'A']),
    ),
  }));

  test('nested placeholders and defaults resolve', () => {
    check(fc.property(template, fc.boolean(), ([text, value], modern) => placeholders(modern).resolve(text) === value));
  });

  test('any text resolves leniently, and to the same as strictly if that succeeds', () => {
    check(
      fc.property(textOf('${', '}', '{', ':', '\\', 'a', 'b', 'cycle'), fc.boolean(), (text, modern) => {
        const strict = placeholders(modern).resolve(text);
        expect(placeholders(modern).resolve(text, true)).toEqual(
          typeof strict === 'string' ? strict : expect.any(String),
        );
      }),
    );
  });

  test('a profile expression has the value of its logic', () => {
    const { expression } = fc.letrec<{ expression: [string, boolean] }>((tie) => ({
      expression: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom<[string, boolean]>(['dev', true], ['eu', false]),
        tie('expression').map(([text, value]): [string, boolean] => [`!${text}`, !value]),
        fc
          .tuple(tie('expression'), fc.constantFrom('&', '|'), tie('expression'))
          .map(([x, by, y]): [string, boolean] => [`(${x[0]} ${by}${y[0]})`, by === '&' ? x[1] && y[1] : x[1] || y[1]]),
      ),
    }));
    check(fc.property(expression, ([text, value]) => matchesProfiles(text, ['dev']) === value));
  });

  test('kebab, camel and snake spellings of a property are one name', () => {
    check(
      fc.property(fc.array(fc.array(word, { minLength: 1 }), { minLength: 1 }), (path) => {
        const spelled = (joint: string) => path.map((words) => words.join(joint)).join('.');
        const camel = spelled('-').replace(/-k/g, 'K');
        expect(new Set([spelled('-'), spelled('_'), camel].map(uniformName)).size).toBe(1);
        expect(uniformName(`${camel}.k`)).not.toBe(uniformName(`${camel}k`));
      }),
    );
  });
});

test('a Polaris message survives both encodings, and any bytes are read or refused', () => {
  const type = messageType('WatchRequest');
  const file = fc.record({ namespace: anyText, group: anyText, fileName: anyText, version: fc.maxSafeNat() });
  check(
    fc.property(fc.array(file), (watchFiles) => {
      expect(decodeBinary(type, encodeBinary(type, { watchFiles }))).toMatchObject({ watchFiles });
      expect(decodeJson(type, Buffer.from(JSON.stringify(toJson(type, { watchFiles }))))).toMatchObject({ watchFiles });
    }),
  );
  check(fc.property(fc.uint8Array({ max: 40 }), (bytes) => void unlessRefused(() => decodeBinary(type, bytes))));
});

test("a Polaris file's tags survive being kept among a config's", () => {
  const part = fc.oneof(anyText, textOf('a', ',', '=', '%', '%2C', ' ', '\u3000', '\uFEFF', '+')).filter(Boolean);
  check(
    fc.property(fc.array(fc.record({ key: part, value: part })), (tags) => {
      expect(decodeTags(encodeTags(tags))).toEqual(tags);
    }),
  );
});

test('a Host header gives its name, without port, brackets or final dot', () => {
  const name = fc.mixedCase(fc.oneof(fc.domain(), fc.ipV4()));
  check(
    fc.property(name, fc.constantFrom('', '.'), fc.option(port), (host, dot, number) => {
      const header = `${host}${dot}${number ? `:${number}` : ''}`;
      expect(hostNameOf(header)).toBe(host.toLowerCase());
    }),
  );
  check(fc.property(fc.ipV6(), port, (ip, number) => hostNameOf(`[${ip}]:${number}`) === ip));
});
