import { Grant } from '../../../core/access/grant.ts';
import type { Configs } from '../../../core/configs/configs.ts';
import { splitList } from '../../../formats/split-list.ts';
import type { Params } from '../../../net/params.ts';
import { inSlices } from '../../../runtime/slices.ts';
import { tenantParam, toNamespace, type KeyFields } from '../keys.ts';
import { isPublished, type Published } from './config-views.ts';

/** The configs that a search or export request picks, oldest first. A blur search takes `*` as a wildcard. */
export async function filterConfigs(
  configs: Configs,
  params: Params,
  fields: KeyFields,
  blur: boolean,
  grant = Grant.local,
): Promise<Published[]> {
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

  const matches: Published[] = [];
  for (const config of configs.all()) {
    const isMatch =
      isPublished(config) &&
      namespace(config.namespace) &&
      dataId(config.dataId) &&
      group(config.group) &&
      grant.covers(config.namespace) &&
      (appName === undefined || config.details.appName === appName) &&
      (types.length === 0 || types.includes(config.details.type)) &&
      (tags.length === 0 || splitList(config.details.tags).some((tag) => tags.includes(tag)));
    if (isMatch) matches.push(config);
  }
  return contentPattern === undefined ? matches : withContent(configs, matches, wildcardMatcher(`*${contentPattern}*`));
}

/** Any config may change during a pause, so each is looked up anew before its text is read, and again at the end. */
async function withContent(
  configs: Configs,
  candidates: readonly Published[],
  holds: (text: string) => boolean,
): Promise<Published[]> {
  const matches: Published[] = [];
  await inSlices(candidates, (candidate) => {
    const config = configs.get(candidate);
    if (isPublished(config) && holds(configs.text(config.formal))) matches.push(config);
  });
  return matches.flatMap((match) => {
    const config = configs.get(match);
    return isPublished(config) && (config === match || holds(configs.text(config.formal))) ? config : [];
  });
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
