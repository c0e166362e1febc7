/** What feeds' addresses are usually made of. None of it could serve as a key. */
const WORDS = new Set(
  [
    'asp aspx atom csv gz htm html json jsp pb php proto rdf rss tsv txt xml zip',
    'all api current data download export feed feeds file files index latest list live open opendata public static',
    'catalog catalogue ceneo google merchant offers prices product products shop shopping sitemap sitemaps store',
    'changes disruption disruptions news notice notices page status',
    'alert alerts gtfs gtfsrt position positions realtime rt schedule service transit trip trips update updates',
    'servicealerts tripupdates vehicle vehiclepositions vehicles bus buses metro rail train trains tram trams',
    'de en pl tr true false',
  ].flatMap((line) => line.split(' ')),
);

/** True for such words, single letters, versions and small numbers, alone or joined by `-` and `_`. */
export function isAddressWord(text: string): boolean {
  const parts = text.toLowerCase().split(/[-_]/);

  return parts.length <= 4 && parts.every((part) => WORDS.has(part) || /^(v?\d\d?|[a-z])$/.test(part));
}
