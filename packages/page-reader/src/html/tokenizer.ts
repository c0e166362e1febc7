import { Tokenizer } from 'htmlparser2';

interface Cursor {
  buffer: string;
  offset: number;
  index: number;
}

/** htmlparser2 steps through texts and attribute values, which are most of a page, a character at a time. */
export class SkippingTokenizer extends Tokenizer {}

Object.assign(SkippingTokenizer.prototype, {
  fastForwardTo(this: Cursor, code: number): boolean {
    const at = this.buffer.indexOf(String.fromCharCode(code), this.index + 1 - this.offset);
    this.index = this.offset + (at < 0 ? this.buffer.length - 1 : at);

    return at >= 0;
  },
});
