import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { Changes } from '../changes.ts';
import { AddressRange } from './addresses.ts';
import { Grant } from './grant.ts';

/** Throws unless the text names a private range. */
export function trustableRange(text: string): AddressRange {
  const range = AddressRange.parse(text);
  if (range?.isPrivate) return range;
  const reason = say(range ? 'access.public-range' : 'access.bad-range', { range: text });
  throw new ConfdeskError('invalid', reason, { field: 'trust' });
}

/** The private networks whose peers need no account. Nothing about them is stored. */
export class TrustedNetworks {
  private networks: readonly { range: AddressRange; grant: Grant }[] = [];

  constructor(private readonly changes: Changes) {}

  list(): string[] {
    return this.networks.map(({ range }) => range.text);
  }

  grantFor(address: string): Grant | undefined {
    return this.networks.find(({ range }) => range.has(address))?.grant;
  }

  /** Trusts just these, and cuts the connections of the networks that it drops. */
  set(ranges: readonly string[]): void {
    const wanted = new Map(ranges.map(trustableRange).map((range) => [range.text, range]));
    const earlier = this.networks;
    this.networks = [...wanted].map(
      ([text, range]) => earlier.find((one) => one.range.text === text) ?? { range, grant: Grant.forNetwork(text) },
    );
    const dropped = earlier.filter(({ range }) => !wanted.has(range.text));
    for (const { grant } of dropped) grant.revoke();
    if (dropped.length > 0 || earlier.length !== wanted.size) this.changes.mark('sharing');
  }
}
