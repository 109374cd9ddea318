import { basename, dirname } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFailed, onTestFinished, test } from 'vitest';
import { isAtLeast } from '../../../server/formats/version-numbers.ts';
import { describeNote } from '../../../server/model/messages/explain-notes.ts';
import type { Explanation } from '../../../server/tools/explain/explain.ts';
import { releaseOf, releases } from '../../../server/tools/explain/releases.ts';
import { lookUp } from '../../../server/tools/local-files/look-up.ts';
import { eventually, testServer } from '../../support/server.ts';
import { writeFiles } from '../../support/files.ts';
import { explainerOf, keyAt, publishAll } from '../../tools/explain/support.ts';
import { cases, type Case } from './cases.ts';
import { generate } from './generator.ts';
import { recorded } from './records.ts';
import { allStacks, boot2_3, boot2_7, boot4, startJvm, type SpringJvm, type Stack } from './spring-app.ts';

/** CONFDESK_SPRING=2023.0.3.3,3.2.12,2023.0.6 tries another release, with its Boot and Spring Cloud versions; `all` tries eight. */
const [alibaba, boot, cloud] = process.env.CONFDESK_SPRING?.split(',') ?? [];
const stacks =
  alibaba === 'all' ? allStacks : alibaba ? [{ alibaba, boot, cloud } as Stack] : [boot2_3, boot2_7, boot4];
/** CONFDESK_SEEDS=1-64 generates that many apps for each release. */
const [firstSeed = 1, lastSeed = firstSeed] = (process.env.CONFDESK_SEEDS ?? '1-10').split('-').map(Number);
const seeds = Array.from({ length: lastSeed - firstSeed + 1 }, (_, index) => firstSeed + index);

const nacosSource = /^bootstrapProperties-|@/;

const pairs = (overrides: string[], prefix: RegExp) =>
  Object.fromEntries(
    overrides.filter((each) => prefix.test(each)).map((each) => each.replace(prefix, '').split(/=(.*)/s, 2)),
  );

/** A file by its name and document, and a Nacos config by Spring's own name for it. Other sources give nothing. */
function shortName(name: string) {
  if (nacosSource.test(name)) return [name];
  const file = /([\w-]+\.(?:ya?ml|properties))\b.*?( \(document #\d+\))?$/.exec(name);
  return file ? [file[1]! + (file[2] ?? '')] : [];
}

describe.each(stacks)('Spring Cloud Alibaba $alibaba', (stack) => {
  const release = releaseOf(stack.alibaba);
  const fits = ({ mode, from = '0.0', before = '99.0' }: Pick<Case, 'mode' | 'from' | 'before'>) =>
    isAtLeast(stack.boot, from) && !isAtLeast(stack.boot, before) && (mode === 'bootstrap' || release.imports);
  let jvm: SpringJvm;
  beforeAll(async () => void (jvm = await startJvm(stack)));
  afterAll(() => jvm?.close());

  /** Sets the app up for both the JVM and Explain. */
  async function arrange({
    mode,
    files,
    nacos,
    failover = {},
    profiles = [],
    overrides: given = [],
  }: Omit<Case, 'name'>) {
    const server = await testServer({ sdkHome: jvm.home });
    onTestFinished(async () => void (await jvm.driver.call('stop')));
    await publishAll(server, nacos);
    await jvm.setFiles(files);
    for (const [name, text] of Object.entries(failover)) {
      const sdk = { sdk: 'java', version: release.client } as const;
      const { paths } = lookUp({
        home: jvm.home,
        sdk,
        serverAddr: server.address,
        key: { ...keyAt(name), namespace: '' },
      });
      await writeFiles(dirname(paths.failover!), { [basename(paths.failover!)]: text });
    }
    const overrides = [
      `-Dspring.cloud.nacos.config.server-addr=${server.address}`,
      '-Dspring.cloud.nacos.discovery.enabled=false',
      ...(mode === 'bootstrap' ? ['-Dspring.cloud.bootstrap.enabled=true'] : []),
      ...given,
    ];
    const args = [
      ...profiles.slice(0, 1).map(() => `--spring.profiles.active=${profiles}`),
      ...overrides.filter((each) => each.startsWith('--')),
    ];
    const launch = { args, system: pairs(overrides, /^-D/), env: pairs(overrides, /^(?!-)/) };
    return {
      server,
      launch,
      request: { project: jvm.project, profiles, overrides },
      explainer: explainerOf(server, jvm.home),
    };
  }

  /** Compares every value, the order of the sources and the profiles with those of the real app. */
  function expectSameEnvironment({ sources, properties, app }: Explanation, real: any) {
    // Before 2021.0.5.0 an import is named by its dataId alone.
    const imported = new Set(sources.flatMap(({ name, nacos }) => (nacos ? name : [])));
    const nameOf = (name: string) => (imported.has(name) ? [name] : shortName(name));
    const realSources = Object.entries<string[]>(real.sources).filter(
      ([name, keys]) => nameOf(name).length && keys.length,
    );
    const keys = [...realSources.flatMap(([, own]) => own), ...properties.map(({ key }) => key)];
    expect
      .soft(Object.fromEntries(properties.map(({ key, value }) => [key, value])))
      .toEqual(Object.fromEntries(keys.map((key) => [key, real.values[key]])));
    expect.soft(sources.filter((each) => each.keys > 0 && !each.inactive).flatMap(({ name }) => nameOf(name))).toEqual(
      // From its 2022 line, Spring Cloud adds each file once more at the bottom, through its legacy loader.
      realSources.flatMap(([name]) =>
        isAtLeast(stack.boot, '3.0') && name.startsWith('applicationConfig') ? [] : nameOf(name),
      ),
    );
    expect(real.profiles).toEqual(expect.arrayContaining([...app.profiles]));
    return Object.keys(real.sources).some((name) => nacosSource.test(name) || imported.has(name));
  }

  test.each(cases.filter(fits))('$mode mode: $name', async (app) => {
    const { launch, request, explainer } = await arrange(app);
    const explanation = await explainer.explain(request);
    const codes = explanation.notes.map(({ code }) => code);
    expect(explanation.app).toMatchObject({ version: stack.alibaba, boot: stack.boot, mode: app.mode });
    expect(codes.includes('start-fails')).toBe(app.startFails === true);
    if (app.startFails)
      return expect(jvm.driver.call('start', launch)).rejects.toThrow(
        /ImportException|duplicate key|illegal URI|left unbound/,
      );

    await jvm.driver.call('start', launch);
    const hasNacosSources = expectSameEnvironment(explanation, await jvm.driver.call('environment'));
    expect(codes.includes(app.loadsNone ? 'invalid-config' : 'loads-nothing')).toBe(!hasNacosSources);
  });

  test.for(seeds)('generated app %i', async (seed, { annotate }) => {
    // Each release gets apps of its own.
    const app = generate(seed * 100 + releases.indexOf(release), release);
    const { server, launch, request, explainer } = await arrange(app);
    const explanation = await explainer.explain(request);
    const { sources, notes } = explanation;
    const { failure, ...real } = await recorded([stack, app], server.address, async () => {
      const failure = await jvm.driver
        .call('start', { ...launch, listens: true })
        .catch((error: Error) => error.message);
      if (failure) return { failure };
      return {
        failure,
        listened: await jvm.driver.call('listened'),
        environment: await jvm.driver.call('environment'),
      };
    });
    const predicted = notes.find(({ code }) => code === 'start-fails');
    onTestFailed(() => console.log(JSON.stringify({ ...app, nacos: undefined }, null, 1)));
    const isUnknown = notes.some(({ code }) => code === 'configs-unknown' || code === 'config-unknown');
    await annotate(isUnknown ? 'unknown' : failure ? 'fails' : 'starts');
    expect(predicted !== undefined, `${failure} / ${predicted && describeNote(predicted)}`).toBe(failure !== null);
    if (failure) return;

    const listened = new Set(
      sources.flatMap(({ nacos }) => (nacos?.refreshes ? `${nacos.dataId},${nacos.group}` : [])),
    );
    expect.soft([...listened].sort()).toEqual(real.listened);
    expectSameEnvironment(explanation, real.environment);
  });

  const refreshed = {
    bootstrap: { 'bootstrap.yml': 'spring.cloud.nacos.config: {name: orders, file-extension: yaml}' },
    import: { 'application.yml': 'spring.config.import: nacos:orders.yaml' },
  };
  const modes = (['bootstrap', 'import'] as const).filter(
    (mode) => fits({ mode }) && (mode === 'import' || release.bootstrap !== 'loads-nothing'),
  );

  test.each(modes)('%s mode: each refresh does what the preview said', async (mode) => {
    const { server, launch, request, explainer } = await arrange({
      mode,
      files: { ...refreshed[mode], 'application-dev.yml': 'hidden.file: local' },
      nacos: {
        'orders.yaml': 'shop: {greeting: "${word}", tags: [a, b]}\nword: hello\ntyped: 1\nhidden: {file: 1, env: 1}',
      },
      profiles: ['dev'],
      overrides: ['HIDDEN_ENV=variable'],
    });
    await jvm.driver.call('start', { ...launch, beans: true });
    const edits = [
      'shop: {greeting: "${word}", tags: [c]}\nword: 你好\ntyped: "1"\nhidden: {file: 2, env: 2}',
      'shop.greeting: first\n---\nshop.greeting: second',
      ...(mode === 'bootstrap' ? ['other: 1'] : []),
    ];
    for (const [index, content] of edits.entries()) {
      const { keys } = await explainer.previewRefresh(request, 'orders.yaml', content);
      await publishAll(server, { 'orders.yaml': content });
      const beans = await eventually(async () => {
        const now = await jvm.driver.call<any>('beans');
        expect(now.refreshes).toHaveLength(index + 1);
        return now;
      });
      const greeting = keys.find(({ key }) => key === 'shop.greeting')!;
      expect(beans.refreshes[index]).toEqual(keys.flatMap(({ key, reported }) => (reported ? key : [])).sort());
      expect(beans).toMatchObject({ plain: 'hello', scoped: greeting.after ?? '', bound: greeting.bound });
      if (index === 0)
        expect(beans.tags).toEqual(
          keys.flatMap(({ key, bound }) => (key.startsWith('shop.tags') ? (bound ?? []) : [])),
        );
    }
  });
});
