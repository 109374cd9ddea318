export const configTypes = ['text', 'properties', 'yaml', 'json', 'xml', 'toml', 'html'] as const;
export type ConfigType = (typeof configTypes)[number];

const typesByName = new Map<string, ConfigType>([
  ...configTypes.map((type) => [type, type] as const),
  ['yml', 'yaml'],
  ['htm', 'html'],
  ['txt', 'text'],
]);

/** The type that a name or extension stands for, in any letter case. */
export function parseConfigType(name: string): ConfigType | undefined {
  return typesByName.get(name.toLowerCase());
}

export function typeFromExtension(dataId: string): ConfigType {
  const dot = dataId.lastIndexOf('.');
  return (dot >= 0 ? parseConfigType(dataId.slice(dot + 1)) : undefined) ?? 'text';
}

/** Apps choose their parser by the extension, so the stored type counts only without one. */
export function parsedAs(dataId: string, stored: ConfigType): ConfigType {
  const named = typeFromExtension(dataId);
  return named === 'text' ? stored : named;
}
