import type { ConfigKey } from '../../model/config-key.ts';

/** Rules and settings that a framework asks for at every start, and does without. */
const lookups: readonly { framework: string; dataId?: RegExp; group?: RegExp }[] = [
  {
    framework: 'Dubbo',
    dataId:
      /^dubbo\.(?:properties$|application\.)|\.(?:configurators|(?:condition|tag|script|affinity)-router|MESHAPPRULE)$/,
  },
  { framework: 'Dubbo', group: /^(?:DUBBO_SERVICEDISCOVERY_MIGRATION|mapping|Dubbo-Nacos-Test)$/ },
  // Sentinel's names are the app's choice. These are the ones that its dashboard and its guides use.
  { framework: 'Sentinel', dataId: /-(?:flow|degrade|param|system|authority|gateway|gw-api-group)-rules(?:\.json)?$/ },
  { framework: 'Sentinel', group: /^SENTINEL_GROUP$/ },
  // Seata asks for each of its settings as a config of its own.
  { framework: 'Seata', group: /^SEATA_GROUP$/ },
  {
    framework: 'Seata',
    dataId:
      /^(?:client\.(?:rm|tm|undo|loadBalance)|transport|tcc\.fence|metrics)\.\w|^service\.(?:vgroupMapping|disableGlobalTransaction|enableDegrade)|^log\.exceptionRate$/,
  },
];

/** The framework that expects this key to be missing, if any. */
export function frameworkBehind(key: ConfigKey): string | undefined {
  return lookups.find(({ dataId, group }) => dataId?.test(key.dataId) ?? group?.test(key.group))?.framework;
}
