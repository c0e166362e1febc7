// Pieces of patterns, in Polish, English, German and Turkish.

/** Ends a notice whenever its headline starts with it. */
export const OVER = String.raw`zakończon[oeya](?! (?:zosta(?:nie|ną|j)|będ))|nieaktualne|resolved|behoben|sona erdi`;

/** These also open ordinary headlines ("Zakończenie roku szkolnego"), so they count only as a label. */
export const OVER_AS_LABEL = String.raw`${OVER}|zakończenie|koniec|ended|cleared|beendet|aufgehoben|entwarnung`;

/** A sentence that starts with one of these says that the trouble is over. */
export const ALL_CLEAR = [
  '(?:koniec|zakończenie) (?:utrudnień|utrudnienia|zakłóceń)',
  'zakończon[oe] (?:utrudnienia|zakłócenia)',
  '(?:utrudnienia|zakłócenia) (?:(?:zostały )?zakończon[eo]|zakończyły się|ustały)',
  '(?:the |this )?(?:disruption|incident) (?:has ended|is (?:now )?over|(?:has (?:now )?been |is (?:now )?)?(?:resolved|cleared))',
  'normal services? (?:has |have )?(?:now )?(?:resumed|been restored)',
  '(?:die )?störung (?:ist |wurde )?(?:behoben|beendet)',
  'seferler normale döndü|seferler normale dönmüştür',
].join('|');

/** May lead up to an all-clear, where any other clause might tell of trouble that goes on. */
export const RUNNING_AGAIN = String.raw`\p{L}+ (?:are|is) (?:now )?(?:running|operating) (?:again|normally)|\p{L}+ (?:znów|ponownie|już) kursują|\p{L}+ fahren wieder`;

/** Says as much in an update with a time on it. Elsewhere it may announce next week's timetable. */
export const RESTORED = String.raw`(?:wznowi|przywróc)(?:ono|enie) (?:kursowani|ruch)[^.]{0,60}? na cał\p{L}+ (?:trasie|linii)`;

/** Something goes on, or has come back. */
export const GOES_ON = /nadal|wciąż|w dalszym ciągu|ponown|znów|\bstill\b|\bagain\b|weiterhin|devam e/iu;

/** In the very sentence that speaks of an end: it is only expected, or only partial. */
export const NOT_YET =
  /częściow|etap|\bnow[aey]\b|pozostaj|z wyjątkiem|przewid|planowan|nastąpi|remain|partial|partly|except|expected|teilweise|voraussichtlich/iu;

/** A notice that lists when trouble starts lists its end in advance too. */
export const TIMETABLED = /(?:początek|rozpoczęcie) (?:utrudnień|zakłóceń)/iu;

export const COURTESY = /przepraszam|dziękujem|apolog|sorry|thank|entschuldig|verständnis|özür|teşekkür/iu;
