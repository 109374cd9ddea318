import { BlockList, isIP } from 'node:net';

export function isLoopback(address: string): boolean {
  return address === '127.0.0.1' || address === '::1' || (address.startsWith('127.') && isIP(address) === 4);
}

/** The blocks that are set aside for private networks. */
const privateBlocks = ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', 'fc00::/7'];

/** A range of addresses in CIDR form. A bare address stands for itself alone. */
export class AddressRange {
  private readonly members = new BlockList();

  private constructor(
    readonly text: string,
    private readonly address: string,
    private readonly prefix: number,
  ) {
    this.members.addSubnet(address, prefix, familyOf(address));
  }

  static parse(text: string): AddressRange | undefined {
    const [whole = '', address = '', given] = /^([\da-f.:]+)(?:\/(\d{1,3}))?$/.exec(text.trim().toLowerCase()) ?? [];
    const bits = isIP(address) === 4 ? 32 : 128;
    const prefix = Number(given ?? bits);
    return isIP(address) !== 0 && prefix <= bits ? new AddressRange(whole, address, prefix) : undefined;
  }

  /** Whether all of it lies in one private block. */
  get isPrivate(): boolean {
    return privateBlocks.some((text) => {
      const block = AddressRange.parse(text);
      return block !== undefined && this.prefix >= block.prefix && block.has(this.address);
    });
  }

  /** Unlike `BlockList`, it matches no IPv4 address with its IPv6 form, whose prefix counts other bits. */
  has(address: string): boolean {
    const family = familyOf(address);
    return family === familyOf(this.address) && this.members.check(address, family);
  }
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return address.includes(':') ? 'ipv6' : 'ipv4';
}
