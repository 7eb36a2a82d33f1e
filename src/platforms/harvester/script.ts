import type { Context } from '../../diagnosis/context';
import { once } from '../../diagnosis/once';
import { type Hit, isAfter, type Signal } from '../../diagnosis/signals/signal';
import type { Step } from '../../diagnosis/wait';
import type { Resource } from '../../graph/resource';
import type { Log } from '../../layouts/types';
import { LONGHORN_NAMESPACE, Volume } from '../longhorn/kinds';
import { robustnessOf } from '../longhorn/volumes';
import { podsOf } from '../suc/jobs';
import { asUpgradeJob, stageOfTask, type Task } from './jobs';
import { HARVESTER_NAMESPACE, Upgrade } from './kinds';
import * as said from './signals';
import { stageOrder } from './stages';

/** The loop that a job's script is in. Nearly all are endless, so the job stays active and nothing fails. */
export interface ScriptWait {
  hit: Hit;
  task?: Task;
  /** The line that says which chart the loop polls. */
  header?: Hit;
  /** When the script got here. */
  since?: number;
}

const TASK_OF = new Map<Signal, Task | undefined>([
  [said.repoAwaited, undefined],
  [said.scriptFailed, undefined],
  ...[
    said.planAwaited,
    said.clusterAwaited,
    said.releaseAwaited,
    said.rolloutAwaited,
    said.chartRepoAwaited,
    said.fleetAgentAwaited,
    said.chartAwaited,
    said.chartPolled,
    said.kubevirtAwaited,
    said.managersAwaited,
    said.instanceManagerAwaited,
    said.monitoringAwaited,
  ].map((signal): [Signal, Task] => [signal, 'apply-manifests']),
  [said.volumeAwaited, 'pre-drain'],
  [said.robustnessTraced, 'pre-drain'],
  [said.vmsAwaited, 'pre-drain'],
  [said.evacuationAwaited, 'pre-drain'],
  [said.osInstallFailed, 'post-drain'],
  [said.runtimeAwaited, 'single-node-upgrade'],
]);

const WAITS = [...TASK_OF.keys()];
/** One turn of a loop prints no more than this, apart from the shell's trace. */
const LONGEST_TURN = 12;

const generationIn = (hit: Hit): number => Number(/Current generation: (\d+)/.exec(hit.text)?.[1]);

function isLeftBehind(hit: Hit, log: Log, context: Context): boolean {
  const last = hit.lines?.last ?? 0;
  const tail = context.tail(log);
  const turn = tail.findLast(({ line, text }) => line > last && /^\+ (?:break$|sleep )/.test(text.trim()));
  if (turn?.text.includes('break')) return true;
  // In a paste, what follows a loop is other output or prose.
  if (log.isLoose && hit.count > 2) return false;
  if (tail[0] && tail[0].line > last) return true;
  const later = tail.filter(({ line, text }) => line > last && /^[^+]/.test(text.trim()));
  return later.length > LONGEST_TURN * (log.isLoose ? 2 : 1);
}

/** A poll that shows the chart ready at a newer generation is the loop's last. */
function hasChartArrived(hit: Hit, header: Hit | undefined): boolean {
  if (hit.signal !== said.chartPolled || hit.captures.state !== 'null') return false;
  const generation = generationIn(hit);
  const isNewer = header ? generation > Number(header.captures.generation) : true;
  return isNewer && hit.count < 6;
}

/** Every run's first poll still shows the chart as it was. */
const isFirstPoll = ({ captures, count, lines, log }: Hit, header: Hit | undefined): boolean =>
  log?.isLoose === true &&
  captures.state === 'null' &&
  count === 1 &&
  (lines?.last ?? 0) - (header?.lines?.last ?? -Infinity) <= 2;

const remainderOf = (hit: Hit | undefined): number =>
  Number(hit?.captures.count ?? -Number(hit?.captures.ready));

/** A paste that ends as the count of what is left falls shows progress. */
const isCountingDown = (hit: Hit, hits: Hit[]): boolean =>
  hit.log?.isLoose === true &&
  hit.count < 3 &&
  remainderOf(hits.findLast((other) => other !== hit && other.signal === hit.signal)) > remainderOf(hit);

/** What the loop waits for is there, by its own last line or by what follows it. */
function isSatisfied(hit: Hit, log: Log, { graph, signals }: Context): boolean {
  const later = (signal: Signal): Hit | undefined =>
    signals.inLog(log, signal).findLast((other) => isAfter(other, hit));
  if (hit.signal === said.repoAwaited) return later(said.releaseNamed) !== undefined;
  if (hit.signal === said.kubevirtAwaited) return /version: (\S+), target version: \1\s*$/.test(hit.text);
  const volume = log.isLoose ? graph.get(Volume, hit.captures.volume, LONGHORN_NAMESPACE) : undefined;
  const states = [(later(said.robustnessTraced) ?? hit).captures.state, volume && robustnessOf(volume).text];
  return states.includes('healthy');
}

function waitIn(log: Log, context: Context): ScriptWait | undefined {
  const all = context.signals.inLog(log, ...WAITS, said.scriptMovedOn);
  // The loop's own line names the volume, and tells how long it has waited.
  const needsTrace = log.isLoose && !all.some(({ signal }) => signal === said.volumeAwaited);
  const hits = all.filter(({ signal }) => needsTrace || signal !== said.robustnessTraced);
  const last = hits.at(-1);
  // A failed download is announced anew before each retry.
  const retried = last?.text.includes('Downloading the file') ? hits.at(-2) : undefined;
  const hit = retried?.signal === said.repoAwaited && retried.count > 1 ? retried : last;
  if (!hit || hit.signal === said.scriptMovedOn || isLeftBehind(hit, log, context)) return undefined;
  if (isSatisfied(hit, log, context) || isCountingDown(hit, hits)) return undefined;
  const isChart = hit.signal === said.chartPolled || hit.signal === said.chartAwaited;
  const header = isChart ? hits.findLast(({ signal }) => signal === said.chartAwaited) : undefined;
  if (hasChartArrived(hit, header) || isFirstPoll(hit, header)) return undefined;
  const own = hit.resource && asUpgradeJob(hit.resource)?.task;
  const task = own ?? TASK_OF.get(hit.signal) ?? (hit.captures.step as Task | undefined);
  return { hit, header, task, since: header?.lastAt ?? hit.firstAt };
}

const lateness = ({ task }: ScriptWait): number => stageOrder(task && stageOfTask(task));

/** Of logs that no collected job owns: pastes, and the upgrade-log archive. The furthest one counts. */
export const unownedScript = once((context): ScriptWait | undefined => {
  const isBundled = context.graph.isListed(Upgrade, HARVESTER_NAMESPACE) && !context.isFragments;
  const logs = new Set(
    context.signals.all(...WAITS).flatMap(({ log }) => (log && (log.isLoose || !isBundled) ? log : [])),
  );
  return [...logs]
    .flatMap((log) => waitIn(log, context) ?? [])
    .sort((a, b) => lateness(b) - lateness(a) || b.hit.count - a.hit.count)[0];
});

export function scriptOf(work: Resource, context: Context): ScriptWait | undefined {
  const [pod] = podsOf(context.graph, work);
  const log =
    pod && context.graph.logsOf(pod).findLast(({ isPrevious, isRotated }) => !isPrevious && !isRotated);
  const own = log && waitIn(log, context);
  if (own) return own;
  const loose = unownedScript(context);
  const task = asUpgradeJob(work)?.task;
  const fits =
    !task ||
    !loose?.task ||
    task === loose.task ||
    (task === 'single-node-upgrade' && stageOfTask(loose.task) === 'nodes');
  return fits ? loose : undefined;
}

/** The job's last poll of the chart that this step waits on. */
export const polledChart = ({ evidence }: Step): Hit | undefined =>
  evidence.find(
    (proof): proof is Hit => proof !== undefined && 'signal' in proof && proof.signal === said.chartPolled,
  );
