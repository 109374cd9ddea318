export interface SdkName {
  readonly sdk: string;
  readonly sdkVersion: string;
}

/** Reads `Nacos-Go-Client:v2.3.5`, `nodejs-diamond-client/2.6.3`, Java 1.x's bare `1.4.8` or any user agent. */
export function parseSdkName(text: string): SdkName {
  if (/^\d+\.\d+/.test(text)) return { sdk: 'java', sdkVersion: text };
  const [, product = '', sdkVersion = ''] = /^([^:/\s]*)(?:[:/]v?(\S*))?/.exec(text) ?? [];
  const sdk = product === 'nodejs-diamond-client' ? 'node' : product.replace(/^nacos-(.+)-client$/i, '$1');
  return { sdk: sdk.toLowerCase(), sdkVersion };
}

/** SDKs say `unknown` where the app gave no name. */
export function appNameOf(text: string | undefined): string {
  return text === undefined || text === 'unknown' ? '' : text;
}
