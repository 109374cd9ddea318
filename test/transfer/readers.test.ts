import { zipSync } from 'fflate';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ConfdeskError } from '../../server/model/errors.ts';
import { transferLimits } from '../../server/model/transfer.ts';
import { parseUpload } from '../../server/net/upload.ts';
import { writeZip } from '../../server/transfer/exports/zip.ts';
import { parseMetadata, writeMetadata } from '../../server/transfer/metadata.ts';
import { appNameKey, parseOldMetadata, writeOldMetadata } from '../../server/transfer/old-format.ts';
import { readMetadata } from '../../server/transfer/sources/read-metadata.ts';
import { readZip } from '../../server/transfer/sources/zip.ts';
import { anyText, check, textOf, unlessRefused } from '../reliability/properties.ts';

const name = fc.stringMatching(/^[\w.:中-]{1,12}$/);
const refused = (error: unknown) => (error instanceof ConfdeskError ? undefined : Promise.reject(error));

/** Cuts the bytes short, or changes one. */
const damage = fc.tuple(fc.nat(), fc.nat(255)).map(([place, mask]) => (bytes: Uint8Array) => {
  const [copy, at] = [Buffer.from(bytes), place % bytes.length];
  copy[at]! ^= mask;
  return mask % 8 === 0 ? copy.subarray(0, at) : copy;
});

const texts = fc.oneof(
  anyText,
  anyText.map((text) => text.repeat(700)),
);
const files = fc.uniqueArray(
  fc.tuple(
    name.map((last) => `G/_${last}`),
    texts,
  ),
  { selector: ([path]) => path, maxLength: 4 },
);
const unzip = async (zip: Buffer) =>
  (await readZip(zip)).map(({ path, read }) => [path, Buffer.from(read()).toString()]);

test('a zip reads as it was written', () =>
  check(
    fc.asyncProperty(files, async (entries) => {
      expect(await unzip(await writeZip(new Map(entries)))).toEqual(entries);
    }),
  ));

test('a damaged zip is refused, or gives no content that it did not hold', () =>
  check(
    fc.asyncProperty(files, fc.constantFrom(0, 6), damage, async (entries, level, harm) => {
      const zip = zipSync(Object.fromEntries(entries.map(([path, text]) => [path, Buffer.from(text)])), { level });
      for (const [, text] of (await unzip(harm(zip)).catch(refused)) ?? [])
        expect(entries.map(([, held]) => held)).toContain(text);
    }),
  ));

async function multipart(policy: string, file: Uint8Array) {
  const form = new FormData();
  form.set('policy', policy);
  form.set('file', new Blob([new Uint8Array(file)]), 'configs.zip');
  const request = new Response(form);
  return {
    headers: { 'content-type': request.headers.get('content-type')! },
    body: Buffer.from(await request.arrayBuffer()),
  };
}
const uploaded = fc.oneof(
  fc.uint8Array(),
  textOf('\r\n', '--', '\r', '-', '----formdata-undici-0').map((text) => Buffer.from(text)),
);

test('an upload reads as FormData wrote it', () =>
  check(
    fc.asyncProperty(name, uploaded, async (policy, file) => {
      const { headers, body } = await multipart(policy, file);
      expect(await parseUpload(headers, body)).toEqual({
        fields: new Map([['policy', policy]]),
        file: Buffer.from(file),
      });
    }),
  ));

test('a damaged upload is answered: refused, or with no more than was sent', () =>
  check(
    fc.asyncProperty(name, uploaded, damage, async (policy, file, harm) => {
      const { headers, body } = await multipart(policy, file);
      const upload = await parseUpload(headers, harm(body)).catch(refused);
      expect(upload?.file?.length ?? 0).toBeLessThanOrEqual(file.length);
    }),
  ));

test("an archive's metadata keeps any text", async () => {
  const tricky = textOf(...'a1.: #-~\n\r\t"\'\\\0\x85\uFEFF', 'null', 'true', '<<', '---', '😀');
  const text = fc.oneof(anyText, tricky).filter((value) => value !== '');
  const details = fc.record({ type: fc.constant('yaml' as const), description: text, appName: text, tags: text });
  await check(
    fc.asyncProperty(
      fc.array(fc.record({ group: text, dataId: text, details, encryptedDataKey: text })),
      async (configs) => {
        expect(parseMetadata(await writeMetadata(configs))).toEqual(configs);
      },
    ),
  );
  check(
    fc.property(name, name, name, (group, dataId, appName) => {
      const config = { group, dataId, details: { appName } };
      expect(parseOldMetadata(writeOldMetadata([config])).get(appNameKey(config))).toBe(appName);
    }),
  );
});

test('the metadata of the largest import is read, and a fault in it is named', async () => {
  const details = { type: 'yaml' as const, description: 'd', appName: 'a', tags: 't' };
  const item = (await writeMetadata([{ group: 'G', dataId: 'a', details, encryptedDataKey: 'k' }])).replace(
    /^[^-]*/,
    '',
  );
  expect((await readMetadata(`metadata:\n${item.repeat(transferLimits.files)}`)).length).toBe(transferLimits.files);
  await expect(readMetadata(`metadata:\n${item.repeat(9999)}- group: G`)).rejects.toMatchObject({
    message: expect.stringContaining('no dataId in item 10000'),
    facts: { metadata: true },
  });
});

test('any metadata file is refused or names every config', () => {
  const pieces = [
    '\n- ',
    '\n  group: ',
    '\n  dataId: ',
    '\n- {group: a, dataId: b}',
    '&a ',
    '*a',
    '!!binary ',
    ...'a[]{}~',
  ];
  check(
    fc.property(textOf(...pieces), (text) =>
      (unlessRefused(() => parseMetadata(`metadata:${text}`)) ?? []).every(({ group, dataId }) => !!group && !!dataId),
    ),
  );
});
