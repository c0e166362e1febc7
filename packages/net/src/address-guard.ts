import ipaddr from 'ipaddr.js';

export function bareHostname(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '');
}

/** Whether a URL names a machine directly, so that no DNS answer decides where it leads. */
export function isTypedAddress(url: URL): boolean {
  return url.hostname === 'localhost' || ipaddr.isValid(bareHostname(url));
}

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR('2000::/3');

export function createAddressGuard(allowNetworks: readonly string[]) {
  const allowed = allowNetworks.map((range) => ipaddr.parseCIDR(range));

  function isPublic(text: string): boolean {
    const address = ipaddr.process(text);

    return address.range() === 'unicast' && (address instanceof ipaddr.IPv4 || address.match(GLOBAL_IPV6));
  }

  function isListed(text: string): boolean {
    const address = ipaddr.process(text);

    return allowed.some((range) => range[0].kind() === address.kind() && address.match(range));
  }

  return { isPublic, isListed };
}
