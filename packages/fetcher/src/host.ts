import { InputError } from '@mannerly/platform';

/** The unit of every limit: the host name without a leading `www.`, plus the port when it is not the default. */
export function hostOf(url: URL | string): string {
  const { hostname, port } = typeof url === 'string' ? new URL(url) : url;
  const name = hostname.replace(/^www\.|\.$/g, '');

  return port ? `${name}:${port}` : name;
}

/** A host as a person types it, with or without the rest of a URL. */
export function parseHost(typed: string): string {
  const url = URL.parse(typed.includes('://') ? typed : `https://${typed.trim()}`);
  if (!url?.hostname) throw new InputError(`"${typed}" is not a host. Write it like shop.example.`);

  return hostOf(url);
}
