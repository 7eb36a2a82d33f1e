/** Its content has one character for each byte. */
export interface DerValue {
  tag: number;
  content: string;
}

/** The bit of a tag that marks a sequence or a set. */
export const CONSTRUCTED = 0x20;

/** The values that follow each other in `der`. Undefined if they do not fill it exactly. */
export function derValues(der: string): DerValue[] | undefined {
  const values: DerValue[] = [];
  for (let at = 0; at < der.length;) {
    const [tag, first] = [der.charCodeAt(at), der.charCodeAt(at + 1)];
    const start = at + 2 + (first & 0x80 ? first & 0x7f : 0);
    let length = first & 0x80 ? 0 : first;
    for (at += 2; at < start; at++) length = length * 256 + der.charCodeAt(at);
    at += length;
    if (!(at <= der.length)) return undefined;
    values.push({ tag, content: der.slice(start, at) });
  }
  return values;
}
