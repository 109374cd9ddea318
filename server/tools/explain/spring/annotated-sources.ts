/** Sources that annotations in the app's code add. Spring puts them below all others. */
import { mergeDocuments } from '../../../formats/parse.ts';
import { defaultGroup } from '../../../model/config-key.ts';
import { say } from '../../../model/messages/message.ts';
import { StartFailure, type Notes } from '../notes.ts';
import { stringsIn, type SourceAnnotation } from '../project/code.ts';
import { bootConnection, loadBootConfig } from './boot-starter.ts';
import { Environment } from './environment.ts';
import type { NacosConfigs } from './nacos-configs.ts';
import { ProjectFiles } from './project-files.ts';
import { uniqueByName, type Source } from './source.ts';
import type { App, Started } from './start.ts';

/** Undefined unless the attribute is made of string literals alone. */
function literals({ attributes }: SourceAnnotation, name: string): string[] | undefined {
  const written = attributes.get(name) ?? '';
  return /^[\s{}[\],]*$/.test(written.replace(/"[^"\n]*"/g, '')) ? stringsIn(written) : undefined;
}

export async function withAnnotatedSources(
  app: App,
  { sources, profiles }: Started,
  configs: NacosConfigs,
  notes: Notes,
): Promise<Source[]> {
  const environment = new Environment(sources, app.boot);
  const resolve = (text: string): string => environment.resolveLeniently(text);
  const [first, files, last]: [Source[], Source[], Source[]] = [[], [], []];
  for (const annotation of app.project.annotations) {
    const { name, file, attributes, conditional } = annotation;
    const named = literals(annotation, name === 'PropertySource' ? 'value' : 'dataId')?.map(resolve);
    const group = literals(annotation, 'groupId');
    if (!named || !group || attributes.has('properties')) {
      notes.add('warning', 'annotation-unseen', { file });
      continue;
    }
    if (conditional) notes.add('info', 'annotation-conditional', { file });
    for (const each of named) {
      if (name === 'PropertySource') files.unshift(...(await annotatedFile(app, annotation, each, notes)));
      else if (app.project.build.bootStarter) {
        const wanted = {
          dataId: each,
          group: resolve(group[0] ?? defaultGroup),
          extension: attributes.get('type')?.split('.').at(-1) ?? /\.(ya?ml|json|xml)$/.exec(each)?.[1] ?? 'properties',
          refreshes: attributes.get('autoRefreshed') === 'true',
        };
        const source = await loadBootConfig(bootConnection(environment), wanted, profiles, configs);
        if (attributes.get('first') === 'true') first.unshift(source);
        else last.push(source);
      }
    }
  }
  return uniqueByName([...first, ...sources, ...files, ...last]);
}

async function annotatedFile(
  { project, boot }: App,
  { attributes, file, conditional }: SourceAnnotation,
  written: string,
  notes: Notes,
): Promise<Source[]> {
  const location = /^\w{2,}\*?:/.test(written) ? written : `classpath:${written}`;
  // Without a factory of its own, the annotation reads any file as properties.
  const isYaml = /\.ya?ml$/.test(location);
  const asYaml = isYaml && attributes.has('factory');
  if (isYaml && !asYaml) notes.add('warning', 'yaml-as-properties', { location, file });
  const encoding = stringsIn(attributes.get('encoding') ?? '')[0];
  const documents = await new ProjectFiles(project, boot, notes).load(
    location,
    asYaml ? '.yaml' : '.properties',
    encoding,
  );
  if (!documents && attributes.get('ignoreResourceNotFound') !== 'true') {
    if (conditional || project.unread.length > 0 || !/^(classpath|file):[^$]*$/.test(location))
      notes.add('warning', 'file-unseen', { location });
    else throw new StartFailure(say('explain.annotated-file-missing', { location, file }));
  }
  const [last] = documents ?? [];
  if (!documents || !last) return [];
  const properties = mergeDocuments(documents.map((each) => each.properties).reverse());
  return [{ ...last, name: last.name.replace(/ \(document #\d+\)$/, ''), properties, annotatedIn: file }];
}
