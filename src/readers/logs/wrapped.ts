import { withoutColours } from './clean';
import { unframed } from './frame';
import { startsWithStamp } from './line';

const CUT = { from: 60, to: 320, usual: [80, 120] };
/** Mail and chat break between words, and some even their lines out. */
const WORD_WRAP = { from: 64, to: 100, slack: 12 };
const OWN_START = /^(?:\s|[$#>`]|panic: |goroutine |Traceback|[Ee]rror: |\[\w+[\]/@]|\S+@\S+[$#] )/;

/** The end of a line that the next, which has no stamp, may go on from. */
interface Break {
  index: number;
  ending: string;
  /** Columns left to the margin. */
  room: number;
  /** The next line's first word would not have fitted. */
  isForced: boolean;
  /** Nothing shows that a message ends or begins here. */
  isOpen: boolean;
  isNearMargin: boolean;
}

function breaksIn(texts: string[], first: number, width: number): Break[] {
  return texts.flatMap((text, index) => {
    const next = texts[index + 1];
    if (index < first || !text || !next || startsWithStamp(next)) return [];
    const [room, word] = [width - text.length, /^\S*/.exec(next)?.[0].length ?? 0];
    const isOpen = !text.endsWith('.') && !OWN_START.test(next);
    return [
      {
        index,
        ending: text.slice(-10),
        room,
        isOpen,
        isForced: room <= word,
        isNearMargin: room <= word + WORD_WRAP.slack,
      },
    ];
  });
}

/** What to put at each break that a margin made. One line can end near a margin by chance, and two hardly. */
function gluesFor(breaks: Break[], width: number): Map<number, string> {
  const full = breaks.filter(({ room }) => room === 0);
  // A message that repeats is wrapped alike each time, and so does not tell a cut from a word wrap.
  const mayBeWrapped = width >= WORD_WRAP.from && width <= WORD_WRAP.to;
  const witnesses = mayBeWrapped ? new Set(full.map(({ ending }) => ending)).size : full.length;
  const isCut =
    (witnesses > 1 || (full[0]?.isOpen && CUT.usual.includes(width))) &&
    !breaks.some(({ room, isForced, isOpen }) => room > 1 && isForced && isOpen);
  if (isCut) {
    // A space at the margin is trimmed when the text is copied.
    const cuts = breaks.filter(({ room, isOpen }) => room === 0 || (room === 1 && isOpen));
    return new Map(cuts.map(({ index, room }) => [index, ' '.repeat(room)]));
  }
  const wraps = breaks.filter(({ isOpen, isNearMargin }) => isOpen && isNearMargin);
  const isWrapped = wraps.length > 1 && mayBeWrapped;
  return new Map(isWrapped ? wraps.map(({ index }) => [index, ' ']) : []);
}

/** One space that ends a line is the message's own, unless the copy padded the lines. */
function unpadded(texts: string[]): string[] {
  const filled = texts.filter((text) => text.trim());
  const isPadded = filled.some((text) => text.endsWith('  ')) || filled.every((text) => text.endsWith(' '));
  return isPadded ? texts.map((text) => text.trimEnd()) : texts;
}

/**
 * Joins the log lines that a terminal, a pager or a mail program broke at its margin. Each whole line takes the
 * place of its first part and the other parts become empty, so line numbers hold.
 */
export function rejoined(lines: string[]): string[] {
  const texts = unpadded(lines.map((line) => unframed(withoutColours(line)).replace(/\r$/, '')));
  const first = texts.findIndex(startsWithStamp);
  // No line is wider than the margin, but for the command above the log, which may have been typed elsewhere.
  const width = texts.slice(first).reduce((widest, { length }) => Math.max(widest, length), 0);
  if (first < 0 || width < CUT.from || width > CUT.to) return lines;

  const glues = gluesFor(breaksIn(texts, first, width), width);
  const whole = [...lines];
  let start: number | undefined;
  for (const [index, text] of texts.entries()) {
    const glue = glues.get(index - 1);
    if (start === undefined || glue === undefined) start = startsWithStamp(text) ? index : undefined;
    else
      [whole[start], whole[index]] = [
        `${start === index - 1 ? texts[start] : whole[start]}${glue}${text}`,
        '',
      ];
  }
  return whole;
}
