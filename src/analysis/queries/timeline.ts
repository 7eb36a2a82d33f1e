import { Field } from '../../graph/field';
import { DAY, isoTime, MINUTE } from '../../model/duration';
import { filterWords } from '../../model/literal';
import { describeRef, type Ref } from '../../model/ref';
import { isHeldUp } from '../../model/report';
import { type Cell, isAlarming, type TablePage } from '../../model/table';
import { cited, linkTo, timeCell, toCell, toned } from '../../platforms/cells';
import { type Cluster, lastAnswer } from './cluster';
import { type Lane, LANES, type Moment, momentsOf } from './moments';

export interface Span {
  from: number;
  to: number;
}

interface MomentFilter {
  text?: string;
  troubleOnly?: boolean;
  about?: Ref;
}

interface TimelineQuestion extends MomentFilter, Partial<Span> {
  hiddenLanes?: string[];
}

export interface Mark {
  time: number;
  label: string;
  isStop?: boolean;
}

/** In equal slices of the span. */
interface LaneCounts {
  id: Lane;
  title: string;
  total: number;
  counts: number[];
  /** The warnings among them. */
  warnings: number[];
  /** Whether a warning was between its first and its last time. */
  isRepeating: boolean[];
}

export interface Timeline {
  /** The stretch that is drawn. */
  span: Span;
  /** From the first moment of the input to the capture. */
  extent: Span;
  marks: Mark[];
  lanes: LaneCounts[];
}

const matching = lastAnswer((cluster: Cluster, { text = '', troubleOnly, about }: MomentFilter): Moment[] => {
  const words = filterWords(text);
  const subject = about && cluster.context.graph.find(about);
  const says = (moment: Moment): boolean => {
    const line = `${moment.subject?.title} ${moment.what} ${moment.message ?? ''}`.toLowerCase();
    return words.every((word) => line.includes(word));
  };
  return momentsOf(cluster).filter(
    (moment) =>
      (!troubleOnly || isAlarming(moment.tone)) &&
      (!about || (subject && moment.subject === subject)) &&
      (words.length === 0 || says(moment)),
  );
});

function marksOf({ report: { upgrade }, context }: Cluster): Mark[] {
  const isRunning = upgrade.status !== 'none' && upgrade.status !== 'unknown';
  const isStop = isHeldUp(upgrade.status);
  return [
    { time: isRunning ? Date.parse(upgrade.startedAt ?? '') : NaN, label: 'Upgrade began' },
    {
      time: isRunning ? Date.parse(upgrade.lastProgressAt ?? '') : NaN,
      label: isStop ? 'Progress stopped' : 'Last progress',
      isStop,
    },
    { time: context.now ?? NaN, label: 'Captured' },
  ].filter(({ time }) => Number.isFinite(time));
}

function padded(from: number, to: number): Span {
  const margin = Math.max((to - from) / 25, MINUTE);
  return { from: Math.floor(from - margin), to: Math.ceil(to + margin) };
}

/** Unless one is asked for: the running upgrade, one object's whole life, or else the last day. */
function spansOf(
  cluster: Cluster,
  question: TimelineQuestion,
): Pick<Timeline, 'span' | 'extent'> | undefined {
  const all = momentsOf(cluster);
  const [first, last] = [all[0]?.time, all.at(-1)?.time];
  if (first === undefined || last === undefined) return undefined;
  const marked = marksOf(cluster).map(({ time }) => time);
  const extent = padded(Math.min(first, ...marked), Math.max(last, ...marked));
  const { from, to, about } = question;
  if (from !== undefined && to !== undefined && from < to) return { extent, span: { from, to } };
  const end = cluster.context.now ?? last;
  const recent = all.find(({ time }) => time >= end - DAY && time <= end)?.time ?? Math.min(first, end);
  const ownFirst = about && matching(cluster, filterOf(question))[0]?.time;
  const upgradeFirst = Math.min(...marked.filter((time) => time < end));
  const start = ownFirst ?? (Number.isFinite(upgradeFirst) ? upgradeFirst : recent);
  return { extent, span: padded(Math.min(start, end), end) };
}

const filterOf = ({ text, troubleOnly, about }: TimelineQuestion): MomentFilter => ({
  text,
  troubleOnly,
  about,
});

const within = (cluster: Cluster, question: TimelineQuestion, { from, to }: Span): Moment[] =>
  matching(cluster, filterOf(question)).filter(({ time }) => time >= from && time <= to);

/** Nothing, when the input gives no time at all. */
export function timeline(cluster: Cluster, question: TimelineQuestion, slices: number): Timeline | undefined {
  const spans = spansOf(cluster, question);
  if (!spans) return undefined;
  const { from, to } = spans.span;
  const moments = within(cluster, question, spans.span);
  const sliceOf = (time: number): number =>
    Math.max(0, Math.min(slices - 1, Math.floor(((time - from) / (to - from)) * slices)));
  const tally = (some: Moment[]): number[] => {
    const counts = new Array<number>(slices).fill(0);
    for (const { time } of some) counts[sliceOf(time)] = (counts[sliceOf(time)] ?? 0) + 1;
    return counts;
  };
  const repeats = matching(cluster, filterOf(question)).filter(
    ({ since = Infinity, time, tone }) => since <= to && time >= from && isAlarming(tone),
  );
  const lanes = (Object.keys(LANES) as Lane[]).map((id): LaneCounts => {
    const own = moments.filter(({ lane }) => lane === id);
    const warnings = tally(own.filter(({ tone }) => isAlarming(tone)));
    const isRepeating = new Array<boolean>(slices).fill(false);
    for (const { lane, since = 0, time } of repeats)
      if (lane === id) isRepeating.fill(true, sliceOf(since), sliceOf(time) + 1);
    return { id, title: LANES[id][0], total: own.length, counts: tally(own), warnings, isRepeating };
  });
  return { ...spans, marks: marksOf(cluster), lanes };
}

const listed = lastAnswer((cluster: Cluster, question: TimelineQuestion): Moment[] => {
  const span = spansOf(cluster, question)?.span;
  return span
    ? within(cluster, question, span).filter(({ lane }) => !question.hiddenLanes?.includes(lane))
    : [];
});

function rowOf({ time, lane, subject, what, message, tone, source }: Moment, isOneDay: boolean): Cell[] {
  const said = toned(what, tone);
  return [
    isOneDay ? { text: isoTime(time).slice(11, 19), time } : timeCell(time),
    toned(LANES[lane][1], 'neutral'),
    linkTo(subject, subject && describeRef({ ...subject.ref, namespace: undefined })),
    source instanceof Field ? cited(source, said) : { ...said, source },
    toCell(message),
  ];
}

export function momentPage(
  cluster: Cluster,
  question: TimelineQuestion,
  offset: number,
  count: number,
): TablePage {
  const moments = listed(cluster, question);
  const dayOf = (moment: Moment | undefined): number => Math.floor((moment?.time ?? 0) / DAY);
  const isOneDay = dayOf(moments[0]) === dayOf(moments.at(-1));
  return {
    columns: ['Time (UTC)', 'Lane', 'Object', 'What', 'Message'],
    rows: moments.slice(offset, offset + count).map((moment) => rowOf(moment, isOneDay)),
    total: moments.length,
  };
}

/** The row of the first moment at or after a time, or else the last row. */
export function momentIndex(cluster: Cluster, question: TimelineQuestion, time: number): number {
  const moments = listed(cluster, question);
  const index = moments.findIndex((moment) => moment.time >= time);
  return index < 0 ? moments.length - 1 : index;
}
