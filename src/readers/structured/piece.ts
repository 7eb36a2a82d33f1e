/** A range of a file's bytes that holds one value. */
export interface Piece {
  start: number;
  end: number;
  line: number;
  endLine: number;
  /** YAML: the column of its keys, from 0. JSON: the bytes before it on its first line. */
  indent: number;
  /** YAML: where each line that has one of its own keys starts. */
  keys?: number[];
}

/** A top-level value. A list is kept apart from its items, so that one bad item costs only itself. */
export interface SplitDocument extends Piece {
  items?: Piece[];
  /** The text of a list without its items. A bare array has none. */
  envelope?: string;
  isCut?: boolean;
}
