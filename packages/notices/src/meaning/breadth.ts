import type { Selector } from '../notice.ts';
import { ADVICE, MODE_WORDS } from './line-words.ts';

// Patterns in Polish, English, German and Turkish.

const whole = (pattern: string) => new RegExp(String.raw`(?<!\p{L})(?:${pattern})(?!\p{L})`, 'iu');

const ALL = String.raw`wszystki(?:e|ch)|cał(?:a|ej|ą|y|ym|ego)|all|entire|whole|alle[nr]?|gesamte[nr]?|tüm|bütün`;
const SERVICE = String.raw`komunikacj\p{L}+|sie[ćc]i?|transport\p{L}*|lini(?:e|i|ach|en)|lines|routes|services?|network|system|netz\p{L}*|nahverkehr\p{L}*|hatlar\p{L}*|seferler\p{L}*|toplu \p{L}+`;
/** "Na całej linii" is one line from end to end, and "all services at Centrum" are one place's. */
const NARROWING = whole(
  String.raw`całej linii|(?:${SERVICE}) (?:at|from|to|via|through|between|serving|on|na|przez|przy|z|do|w kierunku|w rejonie|kursując\p{L}+|ab|über|zwischen)(?! (?:strike|powodu|odwołania|\d))`,
);
const WHOLE_NETWORK = whole(
  String.raw`(?:${ALL}) (?:(?:our|the|public|city|transit|miejsk\p{L}+) ){0,2}(?:${SERVICE})|(?:network|system|city)[ -]?wide|netzweit\p{L}*`,
);
const STRIKE = whole(
  String.raw`strajk\p{L}*|(?<!(?:lightning|bridge|vehicle|bird) )strikes?|(?:warn)?streiks?|grev\p{L}*`,
);
const HALTED = String.raw`(?:nie kursuj\p{L}+|wstrzyman\p{L}+|zawieszon\p{L}+|(?:are |is )?(?:suspended|not running)|fahren nicht|eingestellt|durduruldu)[.!]?$`;

const MODES = MODE_WORDS.map(([mode, words]) => ({
  mode,
  named: whole(words),
  all: whole(
    String.raw`(?:${ALL}) (?:(?:${SERVICE}) )?(?:${words})|(?:^|: )(?:ruch |kursowanie )?(?:${words})(?: services?)? ${HALTED}`,
  ),
}));

function breadthOfSentence(sentence: string): Selector[] {
  if (ADVICE.test(sentence) || NARROWING.test(sentence)) return [];

  const modes = MODES.filter(({ all }) => all.test(sentence)).map(({ mode }) => ({ mode }));
  if (modes.length > 0) return modes;

  return WHOLE_NETWORK.test(sentence) ? [{}] : [];
}

/** For a notice that names no line: whether its opening says that a whole mode or the whole network is affected. */
export function breadthOf(headline: string, text: string): Selector[] {
  const [opening = ''] = text.split(/\n|(?<=[.!]) (?=\p{Lu})/u, 1);
  const said = [headline, opening].map(breadthOfSentence).find((selectors) => selectors.length > 0);
  if (said || !STRIKE.test(headline)) return said ?? [];

  const striking = MODES.filter(({ named }) => named.test(headline)).map(({ mode }) => ({ mode }));

  return striking.length > 0 ? striking : [{}];
}
