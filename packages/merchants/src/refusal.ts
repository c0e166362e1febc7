/** Why a merchant's request is turned down. The pages put each cause into the merchant's language. */
export type RefusalCause =
  | 'shopAddress'
  | 'fileAddress'
  | 'currency'
  | 'paths'
  | 'delay'
  | 'unconfirmed'
  | 'noFile'
  | 'tooLarge'
  | 'busy';

export class MerchantRefusal extends Error {
  override name = 'MerchantRefusal';
  readonly reason: RefusalCause;

  constructor(reason: RefusalCause) {
    super(`A merchant's request was refused: ${reason}`);
    this.reason = reason;
  }
}
