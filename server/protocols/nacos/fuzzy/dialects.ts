/** Fuzzy watch works alike for configs and services, but nearly every field is spelled differently. */
import type { Core } from '../../../core/index.ts';
import { configCatalog, serviceCatalog, type Catalog } from '../../../core/patterns/catalogs.ts';
import type { Name } from '../../../core/patterns/pattern.ts';
import { isNacosName } from '../../../model/config-key.ts';
import type { PushModule } from '../grpc/connection.ts';
import type { Fields } from '../grpc/handler.ts';

export interface Dialect {
  readonly module: PushModule;
  readonly listType: string;
  readonly noticeType: string;
  catalog(core: Core): Catalog;
  /** Other protocols allow names that Nacos SDKs could not take apart, or ask for. */
  accepts(name: Name): boolean;
  spell(name: Name): string;
  /** The group and the name in a spelled key. */
  split(key: string): { group?: string; name?: string };
  listEntry(key: string): Fields;
  notice(key: string, exists: boolean): Fields;
}

export const dialects: Record<'Config' | 'Naming', Dialect> = {
  Config: {
    module: 'config',
    listType: 'ConfigFuzzyWatchSyncRequest',
    noticeType: 'ConfigFuzzyWatchChangeNotifyRequest',
    catalog: configCatalog,
    accepts: ({ group, name }) => isNacosName(group) && isNacosName(name),
    spell: ({ namespace, group, name }) => `${name}+${group}+${namespace}`,
    split(key) {
      const [name, group] = key.split('+');
      return { group, name };
    },
    listEntry: (groupKey) => ({ groupKey, changedType: 'ADD_CONFIG' }),
    notice: (groupKey, exists) => ({ groupKey, changeType: exists ? 'ADD_CONFIG' : 'DELETE_CONFIG' }),
  },
  Naming: {
    module: 'naming',
    listType: 'NamingFuzzyWatchSyncRequest',
    noticeType: 'NamingFuzzyWatchChangeNotifyRequest',
    catalog: serviceCatalog,
    accepts: ({ group, name }) => !group.includes('@@') && !name.includes('@@'),
    spell: ({ namespace, group, name }) => `${namespace}@@${group}@@${name}`,
    split(key) {
      const [, group, name] = key.split('@@');
      return { group, name };
    },
    listEntry: (serviceKey) => ({ serviceKey, changedType: 'ADD_SERVICE' }),
    notice: (serviceKey, exists) => ({
      serviceKey,
      changedType: exists ? 'ADD_SERVICE' : 'DELETE_SERVICE',
      syncType: 'FUZZY_WATCH_RESOURCE_CHANGED',
    }),
  },
};
