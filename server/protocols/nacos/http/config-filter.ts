import { Grant } from '../../../core/access/grant.ts';
import type { Configs } from '../../../core/configs/configs.ts';
import { splitList } from '../../../formats/split-list.ts';
import type { Params } from '../../params.ts';
import { tenantParam, toNamespace, type KeyFields } from '../keys.ts';
import { isPublished, type Published } from './config-views.ts';

/** The configs that a search or export request picks, oldest first. A blur search takes `*` as a wildcard. */
export function filterConfigs(
  configs: Configs,
  params: Params,
  fields: KeyFields,
  blur: boolean,
  grant = Grant.local,
): Published[] {
  const matcher = (pattern: string | undefined): ((text: string) => boolean) => {
    if (pattern === undefined) return () => true;
    return blur ? wildcardMatcher(pattern) : (text) => text === pattern;
  };
  const tenant = tenantParam(params, fields);
  const namespace = matcher(blur && tenant.includes('*') ? tenant : toNamespace(tenant));
  const dataId = matcher(params.optional('dataId'));
  const group = matcher(params.optional(fields.group));
  const appName = params.optional('appName');
  const types = [...params.list('types'), ...params.list('type')];
  const tags = [...params.list('config_tags'), ...params.list('configTags')];
  const contentPattern = params.optional('config_detail') ?? params.optional('configDetail');
  const content = wildcardMatcher(`*${contentPattern ?? ''}*`);

  return [...configs.all()]
    .filter(isPublished)
    .filter(
      (config) =>
        grant.covers(config.namespace) &&
        namespace(config.namespace) &&
        dataId(config.dataId) &&
        group(config.group) &&
        (appName === undefined || config.details.appName === appName) &&
        (types.length === 0 || types.includes(config.details.type)) &&
        (tags.length === 0 || splitList(config.details.tags).some((tag) => tags.includes(tag))) &&
        (contentPattern === undefined || content(configs.text(config.formal))),
    );
}

/** Without a regular expression, whose backtracking a pattern of many stars would make endless. */
function wildcardMatcher(pattern: string): (text: string) => boolean {
  const [head = '', ...parts] = pattern.split('*');
  const tail = parts.pop();
  if (tail === undefined) return (text) => text === head;
  return (text) => {
    if (!text.startsWith(head)) return false;
    let position = head.length;
    for (const part of parts) {
      position = text.indexOf(part, position);
      if (position < 0) return false;
      position += part.length;
    }
    return position <= text.length - tail.length && text.endsWith(tail);
  };
}
