import type { Context } from '../../diagnosis/context';
import { once } from '../../diagnosis/once';
import { counted } from '../../diagnosis/prose';
import { type Hit, tellsOfTrouble } from '../../diagnosis/signals/signal';
import type { Condition } from '../../graph/condition';
import { KubeEvent } from '../../graph/events';
import type { Field } from '../../graph/field';
import type { Resource } from '../../graph/resource';
import { CustomResourceDefinition, Event, Node, Pod } from '../../model/kinds';
import { uniqueBy } from '../../model/multimap';
import type { Evidence } from '../../model/report';
import { isAlarming, type Tone } from '../../model/table';
import { conditionTone } from '../../platforms/cells';
import { describeEnd } from '../../platforms/kubernetes/tables/containers';
import { containerStatuses } from '../../platforms/kubernetes/pods';
import { platformTables } from '../../platforms/tables';
import { formatCount } from '../../report/wording';
import type { Cluster } from './cluster';

/** Each lane's title, and its word for one moment. */
export const LANES = {
  upgrade: ['Upgrade steps', 'Step'],
  conditions: ['Conditions', 'Condition'],
  events: ['Events', 'Event'],
  restarts: ['Restarts', 'Restart'],
  signals: ['Log signals', 'Log'],
} as const;

export type Lane = keyof typeof LANES;

/** Something that the input gives a time for. */
export interface Moment {
  time: number;
  lane: Lane;
  subject?: Resource;
  what: string;
  message?: string;
  tone?: Tone;
  source: Field | Evidence;
  /** On the last of a repeated message, the time of its first. */
  since?: number;
}

type Draft = Omit<Moment, 'time'> & { time: number | undefined };

const milestones = (context: Context): Draft[] =>
  platformTables
    .flatMap((tables) => tables.milestones?.(context) ?? [])
    .map(({ at, text, message, tone }) => ({
      time: at.time,
      lane: 'upgrade',
      subject: at.resource,
      what: text,
      message,
      tone,
      source: at,
    }));

/** Most conditions of a pod or a definition only repeat that it was created. */
function isTelling(resource: Resource, condition: Condition): boolean {
  if (resource.is(CustomResourceDefinition)) return isAlarming(conditionTone(condition));
  const { type, isTrue, since } = condition;
  // A kubelet that comes back renews all of its node's conditions.
  if (resource.is(Node) && type !== 'Ready' && !isTrue)
    return since.time !== resource.condition('Ready')?.since.time;
  return (
    !resource.is(Pod) ||
    type === 'Ready' ||
    type === 'DisruptionTarget' ||
    (type === 'PodScheduled' && !isTrue)
  );
}

const conditionChanges = (resource: Resource): Draft[] =>
  resource.conditions
    .filter((condition) => isTelling(resource, condition))
    .map((condition) => ({
      time: condition.since.time,
      lane: 'conditions',
      subject: resource,
      what: `${condition.type}=${condition.status}`,
      message: condition.message ?? condition.reason,
      tone: isAlarming(conditionTone(condition)) ? conditionTone(condition) : undefined,
      source: condition.field,
    }));

/** Only the first and the last of a repeated message have a time. */
function bothEnds(
  last: Draft,
  count: number,
  firstAt: number | undefined,
  firstSource = last.source,
): Draft[] {
  if (count < 2) return [last];
  const times = formatCount(count);
  if (firstAt === undefined || firstAt === last.time)
    return [{ ...last, what: `${last.what} (${times} times)` }];
  return [
    { ...last, time: firstAt, what: `${last.what} (first of ${times})`, source: firstSource },
    { ...last, what: `${last.what} (last of ${times})`, since: firstAt },
  ];
}

const timeByAge = ({ age, resource: { seenAt } }: KubeEvent): number | undefined =>
  age === undefined || seenAt === undefined ? undefined : seenAt - age;

function occurrences(resource: Resource, { graph }: Context): Draft[] {
  const event = new KubeEvent(resource);
  const { lastAt, count, message } = event;
  const last: Draft = {
    time: lastAt ?? timeByAge(event),
    lane: 'events',
    subject: graph.from(resource, 'reports-on')[0],
    what: event.reason ?? 'Event',
    message: message.text,
    tone: event.isWarning ? 'warn' : undefined,
    source: message,
  };
  return bothEnds(last, count, count > 1 ? event.firstAt : undefined);
}

const restarts = (pod: Resource): Draft[] =>
  containerStatuses(pod).flatMap((status) => {
    const ended = status.at('lastState.terminated');
    if (!ended.exists) return [];
    return {
      time: ended.at('finishedAt').time,
      lane: 'restarts',
      subject: pod,
      what: `${status.at('name').text} ended`,
      message: `${describeEnd(ended)}; ${counted(status.at('restartCount').number ?? 1, 'restart')} in all`,
      tone: ended.at('exitCode').number ? 'warn' : undefined,
      source: ended,
    };
  });

const isFault = ({ signal }: Hit): boolean => tellsOfTrouble(signal);

/** Several signals can know one line. */
const logHits = ({ signals }: Context): Hit[] =>
  uniqueBy(
    signals.all().sort((a, b) => Number(isFault(b)) - Number(isFault(a))),
    ({ log, lines }) => `${log?.file}:${lines?.last}`,
  );

function logged(hit: Hit): Draft[] {
  const { log, lines } = hit;
  if (!log || !lines) return [];
  const [firstLine, lastLine] = log.isNewestFirst ? [lines.last, lines.first] : [lines.first, lines.last];
  const at = (line: number): Evidence => ({ path: log.path, line, excerpt: '' });
  const last: Draft = {
    time: hit.lastAt,
    lane: 'signals',
    subject: hit.about[0] ?? hit.resource,
    what: log.container ?? log.unit ?? 'Log',
    message: hit.text,
    tone: isFault(hit) ? 'warn' : undefined,
    source: at(lastLine),
  };
  return bothEnds(last, hit.count, hit.firstAt, at(firstLine));
}

/** Oldest first. */
export const momentsOf = once(({ context }: Cluster): Moment[] =>
  [
    milestones(context),
    context.graph.everything().flatMap((resource) => {
      if (resource.is(Event)) return occurrences(resource, context);
      return [...conditionChanges(resource), ...(resource.is(Pod) ? restarts(resource) : [])];
    }),
    logHits(context).flatMap(logged),
  ]
    .flat()
    .filter((moment): moment is Moment => moment.time !== undefined)
    .sort((a, b) => a.time - b.time),
);
