// A list of values as 32-bit cells. A value that fits no cell, such as text, goes into a second list, `elsewhere`.

/** The cells with a meaning of their own. Any other is the number itself. */
const ELSEWHERE = -(2 ** 30);
const UNSET = ELSEWHERE + 1;
const NULL = ELSEWHERE + 2;
const TRUE = ELSEWHERE + 3;

const CELL_BYTES = 4;

/** So that a field cannot be added to a type and forgotten in its cells. */
export type Whole<T> = { [Key in keyof Required<T>]: T[Key] };

function viewOf(bytes: Buffer): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export class CellWriter {
  readonly elsewhere: unknown[] = [];
  private cells: DataView;
  /** Kept apart, because asking the view for its length costs more than writing a cell. */
  private room: number;
  private at = 0;

  constructor(likelyCells: number) {
    this.room = likelyCells * CELL_BYTES;
    this.cells = viewOf(Buffer.allocUnsafe(this.room));
  }

  put(value: unknown): void {
    if (this.at === this.room) this.cells = viewOf(Buffer.concat([this.bytes()], (this.room *= 2)));

    let cell = ELSEWHERE;
    if (typeof value === 'number' && (value | 0) === value && value > TRUE) cell = value;
    else if (value === undefined) cell = UNSET;
    else if (value === null) cell = NULL;
    else if (value === true) cell = TRUE;
    else this.elsewhere.push(value);

    this.cells.setInt32(this.at, cell, true);
    this.at += CELL_BYTES;
  }

  putList(list: unknown[] | undefined): void {
    this.put(list?.length);
    if (list) for (const value of list) this.put(value);
  }

  bytes(): Buffer {
    return Buffer.from(this.cells.buffer, this.cells.byteOffset, this.at);
  }
}

export class CellReader {
  private readonly cells: DataView;
  private readonly elsewhere: unknown[];
  private at = 0;
  private taken = 0;

  constructor(bytes: Buffer, elsewhere: unknown[]) {
    this.cells = viewOf(bytes);
    this.elsewhere = elsewhere;
  }

  next<T>(): T {
    const cell = this.cells.getInt32(CELL_BYTES * this.at++, true);
    if (cell > TRUE) return cell as T;
    if (cell === ELSEWHERE) return this.elsewhere[this.taken++] as T;

    return (cell === UNSET ? undefined : cell === NULL ? null : true) as T;
  }

  nextList<T extends unknown[]>(): T | undefined {
    const length = this.next<number | undefined>();
    if (length === undefined) return undefined;

    const list: unknown[] = [];
    while (list.length < length) list.push(this.next());

    return list as T;
  }
}
