/** The top or bottom of a box, perhaps with a title in it, and the marks around Terraform's errors. */
const EDGE =
  /^ {0,4}(?:[\u250c\u2514\u256d\u2570\u2554\u255a\u250f\u2517][\u2500\u2550\u2501]+(?:([^\u2500-\u257f]{1,300})[\u2500\u2550\u2501]+)?[\u2510\u2518\u256e\u256f\u2557\u255d\u2513\u251b]|[\u2575\u2577])$/;
const LEFT = /^ {0,4}[\u2502\u2503\u2551] ?/;
const RIGHT = /[\u2502\u2503\u2551]$/;
/** The trunk of a tree, such as clusterctl's, looks like a left border. */
const BRANCH = /^[\s\u2502]*[\u251c\u2514]\u2500/;

/** Where two lines of a box were run together. */
export const SEAM = /(?<=\s)[\u2502\u2503\u2551] ?[\u2502\u2503\u2551](?=\s)/g;

/** What stands inside the box of k9s or another terminal UI. A copy may have caught either border alone. */
export function unframed(raw: string): string {
  if (!/[\u2502-\u2577]/.test(raw)) return raw;
  const line = raw.trimEnd();
  const edge = EDGE.exec(line);
  if (edge) return edge[1]?.trim() ?? '';
  const isClosed = RIGHT.test(line);
  if (!isClosed && BRANCH.test(line)) return raw;
  const inside = (isClosed ? line.slice(0, -1).trimEnd() : line).replace(LEFT, '');
  return inside.replace(SEAM, '');
}
