import { SECOND, type Settings, VERSION } from '@mannerly/platform';
import { botsHttpClient } from './fetcher.ts';

const MOST_BYTES = 64 * 1024;

/** Asks this installation's own public address once, as the world would. Never for a source. Throws `NetError`. */
export async function askOwnSite(settings: Settings, url: string) {
  const http = botsHttpClient(settings);

  try {
    const response = await http.request({
      url: new URL(url),
      typedUrl: settings.publicUrl ?? url,
      method: 'GET',
      headers: { 'user-agent': `Mannerly/${VERSION} (doctor)` },
      timeoutMs: 10 * SECOND,
    });
    const { status, headers } = response;

    return { status, headers, text: (await response.readStart(MOST_BYTES)).toString() };
  } finally {
    http.close();
  }
}
