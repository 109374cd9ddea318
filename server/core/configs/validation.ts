import type { Details } from '../../model/config-details.ts';
import { maxKeyLengths, type ConfigKey } from '../../model/config-key.ts';
import type { GrayTarget } from '../../model/config.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { describeRuleProblem, type LabelRule } from '../../model/label-rule.ts';
import { catalog } from '../../model/messages/catalog.ts';
import { say, type MessageCode, type MessageValue } from '../../model/messages/message.ts';

export const maxContentBytes = 10 * 1024 * 1024;
export const maxGrayReleases = 10;

const maxDetailLengths = { description: 1024, appName: 256, tags: 1024, use: 256, effect: 256, schema: 32768 } as const;
const maxRuleLength = 64 * 1024;

/** A field without a wording is an identifier such as `dataId`, which is the same in every language. */
function fieldName(field: string): MessageValue {
  const code = `configs.field.${field.replaceAll(' ', '-')}`;
  return code in catalog ? { code: code as MessageCode } : field;
}

export function checkLength(field: string, value: string | undefined, max: number): void {
  if (value !== undefined && value.length > max) {
    throw new ConfdeskError('invalid', say('configs.too-long', { field: fieldName(field), max }), { field, max });
  }
}

export function checkName(field: string, name: string, max: number): void {
  checkLength(field, name, max);
  if (name.trim() === '')
    throw new ConfdeskError('invalid', say('configs.blank', { field: fieldName(field) }), { field });
  if (/[\p{Cc}\p{Cs}]/u.test(name)) {
    throw new ConfdeskError('invalid', say('configs.control-character', { field: fieldName(field) }), { field });
  }
}

export function checkKey(key: ConfigKey): void {
  for (const field of ['namespace', 'group', 'dataId'] as const) checkName(field, key[field], maxKeyLengths[field]);
}

export function checkText(text: string): void {
  if (Buffer.byteLength(text) > maxContentBytes) {
    throw new ConfdeskError('too-large', say('configs.content-too-large', { maxBytes: maxContentBytes }), {
      field: 'content',
      maxBytes: maxContentBytes,
    });
  }
  if (!text.isWellFormed()) {
    throw new ConfdeskError('invalid', say('configs.content-malformed'), {
      field: 'content',
    });
  }
}

export function checkContent(text: string): void {
  // Several SDKs take empty content for a missing config, and would refetch it forever.
  if (text === '') throw new ConfdeskError('invalid', say('configs.content-empty'), { field: 'content' });
  checkText(text);
}

/** The key travels in an HTTP header. */
export function checkDataKey(key: string): void {
  if (!/^[!-~]{0,4096}$/.test(key)) {
    throw new ConfdeskError('invalid', say('configs.bad-data-key'), { field: 'encryptedDataKey' });
  }
}

export function checkDetails(details: Partial<Details>): void {
  for (const field in maxDetailLengths) {
    const name = field as keyof typeof maxDetailLengths;
    checkLength(name, details[name], maxDetailLengths[name]);
  }
}

export function checkGrayTarget({ name, rule }: GrayTarget): void {
  checkName('gray name', name, 128);
  checkLength('gray rule', JSON.stringify(rule), maxRuleLength);
  if (rule.length === 0 || rule.some(({ label, values }) => label === '' || values.length === 0)) {
    throw new ConfdeskError('invalid', say('configs.empty-rule'), { field: 'rule' });
  }
  checkRule(rule);
}

export function checkRule(rule: LabelRule): void {
  const problem = describeRuleProblem(rule);
  if (problem) throw new ConfdeskError('invalid', problem, { field: 'rule' });
}
