import { shortened, withShortDigests } from './prose';

/** Undoes the quoting that a message gains at each level up. */
export const unescaped = (text: string): string =>
  text
    .replace(/\\+(?:x1b|u001b)\[[\d;]*m/g, '')
    .replace(/" logger="\w+"$/, '')
    .replace(/\\+"/g, '"')
    .replace(/\\+[nt]/g, ' ');

/** The end of a wrapped error, which is where its cause is, without the exit status that follows it. */
export function innermost(text: string): string {
  const plain = withShortDigests(unescaped(text))
    .replace(/\s+/g, ' ')
    .replace(/\.? status: \((?:pool degraded|desired): [^)]*\)[\]\s]*$/i, '')
    .replace(/(?:: exit status \d+|, retrying|[\s:,]){1,12}$/, '')
    .replace(/^([^[]*)\]$/, '$1');
  const lastError = /^.*\b(?:error|fatal): (?=\S.{8})/i.exec(plain);
  return lastError ? plain.slice(lastError[0].length) : plain;
}

const LONGEST_GIST = 150;

/** The API server's refusal of an object, up to the end of its first complaint. */
const INVALID =
  /\b([A-Z]\w{1,60})(?:\.[\w.-]{1,80})? ("[^"]+" is invalid: )\[?(.+?)(?:, [a-z][\w.[\]]+: [A-Z]|\]?$)/;

function lastLayers(text: string): string {
  // A structured line has its error in a field, and a layer never starts at a number such as a status code.
  const layers = innermost(/\berr(?:or)?="(.+?)"(?= [\w-]+=|$)/.exec(text)?.[1] ?? text)
    .replace(/\.? For more (?:details|information)\b.*|\.+$/, '')
    .split(/(?<=: )(?!\d+(?:[,.]|\W*$)(?!\d)|[\da-f-]{20})(?=[\w"'/]|\[\D)/);
  const start = layers.findIndex((_, index) => layers.slice(index).join('').length <= LONGEST_GIST);
  const end = start < 0 ? '' : layers.slice(start).join('');
  // A short end, such as a count or a code, means nothing alone.
  return end.length > 30 || start === 0
    ? end
    : shortened(layers.slice(start < 0 ? -1 : start - 1).join(''), LONGEST_GIST);
}

/** As much of the end of an error as fits a title, without a full stop. An invalid object keeps its name. */
export function gistOf(text: string): string {
  const end = lastLayers(text);
  const [, kind, named = '', complaint = ''] = INVALID.exec(innermost(text)) ?? [];
  if (!kind || end.includes(named)) return end;
  const lead = `${kind} ${named}`;
  return lead + shortened(complaint.replace(/\.+$/, ''), Math.max(90, LONGEST_GIST - lead.length));
}
