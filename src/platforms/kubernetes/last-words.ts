import type { Context, LogLine } from '../../diagnosis/context';
import type { Graph } from '../../graph/graph';
import type { Resource } from '../../graph/resource';
import type { Log } from '../../layouts/types';
import { Pod } from '../../model/kinds';
import { containerStatuses, failingContainer, isReady, phaseOf, runningInitContainer } from './pods';

export const PANIC = /^(?:panic: |fatal error: )/;
const FATAL =
  /^F\d{4} |\bfatal\b|^Error: |^error: |^Exception in thread|^\w+(?:Error|Exception): |"command failed"/i;
const ERROR =
  /^E\d{4} |\berror\b|\bfailed\b|\bcannot\b|\bunable to\b|\bdenied\b|unknown (?:flag|command)|no such file/i;
const STACK_OR_TRACE =
  /^(?:\s|\++ |goroutine \d|created by |\S+\.go:\d+(?: \+0x\w+)?$|[\w./*()-]+\(.*\)$|[\w-]+\.\w+\/[\w./*()-]+$)/;

const LOST_ELECTION = /leader ?election lost/;

/** How near the end an ordinary error must be to be why the program stopped. */
const LAST_FEW = 8;

/** What kubectl and the kubelet write in place of a log, or around it. */
const NOT_ITS_OWN =
  /^(?:==== (?:START|END) logs|Request log error: |unable to retrieve container logs|Defaulted container |Error from server \(BadRequest\): (?:previous terminated )?container )/;

export const spokenLines = (tail: LogLine[]): LogLine[] =>
  tail.filter(({ text }) => text.trim() !== '' && !STACK_OR_TRACE.test(text) && !NOT_ITS_OWN.test(text));

export function isOfFailingPod(log: Log, graph: Graph): boolean {
  const pod = graph.ownerOf(log);
  if (!pod?.is(Pod) || log.isRotated || isReady(pod) || phaseOf(pod) === 'Succeeded') return false;
  const failing =
    failingContainer(pod) ??
    containerStatuses(pod).find(
      (status) => status.at('lastState.terminated').exists && !status.at('ready').isTrue,
    ) ??
    containerStatuses(pod).find((status) => status.at('state.running').exists && !status.at('ready').isTrue);
  const name = failing?.at('name').text;
  return failing !== undefined && (!name || !log.container || log.container === name);
}

/** The line that tells why a program stopped. */
export function fatalLineOf(tail: LogLine[]): LogLine | undefined {
  const all = spokenLines(tail);
  // A lost election is only the consequence of the error before it.
  const isTold = all
    .slice(-LAST_FEW)
    .some(({ text, level }) => level === 'error' && !LOST_ELECTION.test(text));
  const spoken = isTold ? all.filter(({ text }) => !LOST_ELECTION.test(text)) : all;
  return (
    spoken.find(({ text }) => PANIC.test(text)) ??
    spoken.slice(-5 * LAST_FEW).findLast(({ text, level }) => level === 'fatal' || FATAL.test(text)) ??
    spoken.slice(-LAST_FEW).findLast(({ text, level }) => level === 'error' || ERROR.test(text))
  );
}

const tailsOf = (pod: Resource, context: Context): LogLine[][] =>
  context.graph
    .logsOf(pod)
    .filter((log) => isOfFailingPod(log, context.graph))
    .toSorted((a, b) => Number(b.isPrevious ?? false) - Number(a.isPrevious ?? false))
    .map((log) => context.tail(log));

/** The last line of a pod's failing container, error or not. */
export const lastLineOf = (pod: Resource, context: Context): LogLine | undefined =>
  tailsOf(pod, context)
    .map((tail) => spokenLines(tail).at(-1))
    .find(Boolean);

/** Why a pod's container stopped, from its previous run if that was collected, or what an init container is at. */
export const lastWordsOf = (pod: Resource, context: Context): LogLine | undefined =>
  tailsOf(pod, context).map(fatalLineOf).find(Boolean) ??
  (runningInitContainer(pod) && lastLineOf(pod, context));
