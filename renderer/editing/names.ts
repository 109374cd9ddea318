import { isNacosName, type ConfigKey } from '../../server/model/config-key.ts';
import { configTypes, type ConfigType } from '../../server/model/config-type.ts';
import type { Choice } from '../kit/index.ts';
import { t } from './messages.ts';

export function nameWarning(name: string): string | undefined {
  return name && !isNacosName(name) ? t('notNacosName') : undefined;
}

/** A config within its namespace. */
export function nameOf({ group, dataId }: ConfigKey): string {
  return `${group}/${dataId}`;
}

export function typeName(type: ConfigType): string {
  return type === 'text' ? t('plainText') : type === 'properties' ? 'Properties' : type.toUpperCase();
}

export function typeChoices(): Choice<ConfigType>[] {
  return configTypes.map((value) => ({ value, label: typeName(value) }));
}
