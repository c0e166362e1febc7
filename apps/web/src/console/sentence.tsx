import { Fragment } from 'react';
import { useLanguage } from '../language/language.tsx';

/** The command line shows the same sentences, so they keep its commands and the file's keys in brackets. */
const FOR_THE_COMMAND_LINE = / \([^()]*(?:`|sources\.yaml)[^()]*\)/g;
const TIME_OR_CODE = /(\d{4}-\d\d-\d\dT[\d:.]+Z)|`([^`]+)`/;

/** One of the server's sentences, with its times in the reader's zone. */
export function Sentence({ text }: { text: string | null | undefined }) {
  const { format } = useLanguage();
  // Splitting gives plain text, a time and a name in turn, of which one of the last two is undefined.
  const pieces = (text ?? '').replace(FOR_THE_COMMAND_LINE, '').split(TIME_OR_CODE);

  return pieces.map((piece, index) => {
    if (!piece) return null;
    if (index % 3 === 2) return <code key={index}>{piece}</code>;

    return index % 3 === 1 && Date.parse(piece) ? (
      <time key={index} dateTime={piece}>
        {format.moment(piece)}
      </time>
    ) : (
      <Fragment key={index}>{piece}</Fragment>
    );
  });
}
