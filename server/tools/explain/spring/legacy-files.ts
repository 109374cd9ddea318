import type { ConfigDataOptions, Loaded } from './config-data.ts';
import { Environment } from './environment.ts';
import { fileExtensions } from './project-files.ts';
import { matchesProfiles } from './profiles.ts';
import { uniqueByName, type Source } from './source.ts';

const defaultLocations = ['classpath:/', 'classpath:/config/', 'file:./', 'file:./config/*/', 'file:./config/'];

/** How Spring Boot loads config files up to 2.3: profile by profile, so any profile file beats every plain one. */
export async function loadLegacyFiles(options: ConfigDataOptions): Promise<Loaded> {
  const { existing } = options;
  const conditionOf = (source: Source): string[] => existing.bindList('spring.profiles', source);
  const matches = (source: Source, profiles: string[]): boolean =>
    conditionOf(source).some((expression) => matchesProfiles(expression, profiles));

  const plain = await filesFor(options, '');
  let sources = plain.filter((source) => conditionOf(source).length === 0);
  const environment = (): Environment => new Environment([...existing.sources, ...sources], existing.boot);
  const includedBy = (added: readonly Source[]): string[] => {
    const visible = environment();
    return added.flatMap((source) => visible.bindList('spring.profiles.include', source));
  };

  const queue = [...includedBy([...sources, ...existing.sources]), ...environment().bindList('spring.profiles.active')];
  const usesDefault = queue.length === 0;
  if (usesDefault) queue.push('default');
  const accepted: string[] = [];
  const plainCount = sources.length;
  for (let profile; (profile = queue.shift()) !== undefined;) {
    if (accepted.includes(profile)) continue;
    accepted.push(profile);
    const name = profile;
    const isFor = (source: Source): boolean => conditionOf(source).includes(name);
    const own = (await filesFor(options, `-${name}`)).filter((each) => conditionOf(each).length === 0 || isFor(each));
    const added = [...own, ...plain.filter(isFor)];
    sources = [...added, ...sources];
    queue.unshift(...includedBy(added));
  }

  // Documents chosen by an expression, such as `!prod`, rank just above the plain ones.
  const rest = plain.filter((source) => !sources.includes(source));
  const judged = rest.map((source) =>
    matches(source, accepted) ? source : { ...source, inactive: conditionOf(source).join(', ') },
  );
  sources.splice(sources.length - plainCount, 0, ...judged);
  return { sources: uniqueByName(sources), profiles: { accepted, active: usesDefault ? accepted.slice(1) : accepted } };
}

async function filesFor(
  { files, names, locations, additionalLocations }: ConfigDataOptions,
  suffix: string,
): Promise<Source[]> {
  const sources: Source[] = [];
  for (const location of [...(locations.length > 0 ? locations : defaultLocations), ...additionalLocations].reverse()) {
    for (const place of await files.folders(location)) {
      const inFolder = names
        .toReversed()
        .flatMap((name) => fileExtensions.map((ending) => `${place}${name}${suffix}.${ending}`));
      const candidates = place.endsWith('/') ? inFolder : suffix === '' ? [place] : [];
      for (const candidate of candidates) sources.push(...((await files.load(candidate)) ?? []));
    }
  }
  return sources;
}
