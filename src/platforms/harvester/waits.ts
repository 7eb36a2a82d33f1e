import type { Context } from '../../diagnosis/context';
import type { Step, Wait, WaitSource } from '../../diagnosis/wait';
import type { Resource } from '../../graph/resource';
import { Job, Node, Pod } from '../../model/kinds';
import { refTo } from '../../model/ref';
import { Cluster } from '../capi/kinds';
import { historiesOf, isPending } from '../helm/revisions';
import { isNotReady, waitOnSickNode } from '../kubernetes/nodes';
import { waitsOnPods } from '../kubernetes/pods';
import { instancesOn, untilMoved } from '../kubevirt/instances';
import { Volume } from '../longhorn/kinds';
import { isUnhealthy, untilHealthy } from '../longhorn/volumes';
import { faultOf, unreadyCharts } from '../rancher/fleet';
import { LOCAL_NAMESPACE } from '../rancher/kinds';
import { ghostOf, machinesOf } from '../rancher/machines';
import { localControlPlane, plannerWord, untilPlanned } from '../rancher/planner';

import { SYSTEM_CHART, systemRelease } from '../rancher/system-charts';
import { hasExited, podsOf, progressOf } from '../suc/jobs';
import { Plan } from '../suc/kinds';
import { untilComplete } from '../suc/plans';
import { type Attempt, attemptIn, failureOf } from './attempt';
import { asUpgradeJob } from './jobs';
import { HARVESTER_NAMESPACE, Image, UpgradeLog } from './kinds';
import { stepsOf } from './node-steps';
import { nodeWaits, pausedNodes, untilScriptEnds } from './node-waits';
import { scriptOf } from './script';
import { untilRepoServes, waitsOfScript } from './script-waits';

function preloadWaits(attempt: Attempt, context: Context): Wait[] {
  const { graph } = context;
  const { upgrade, script } = attempt;
  const failed = stepsOf(attempt, context).filter(({ state }) => state === 'Failed');
  if (failed.length) {
    return failed.map(({ node, message, evidence }) => ({
      on: node,
      until: 'job',
      why: `The image preload failed on ${node.phrase}.`,
      message,
      evidence,
    }));
  }
  const why = 'The new images are loaded onto one node at a time.';
  if (script && !attempt.jobs.length)
    return [untilScriptEnds(graph.mention(refTo(Job, undefined)), why, [script.hit])];
  const plan = graph.mention(
    refTo(Plan, upgrade.isNamed ? `${upgrade.name}-prepare` : undefined, 'cattle-system'),
  );
  const failure = failureOf(attempt.status)?.at('message');
  if (failure?.text && !attempt.jobs.length) {
    return [
      {
        on: graph.mention(refTo(Job, undefined)),
        until: 'application',
        why: 'A preload job failed.',
        message: failure.text,
        evidence: [failure],
      },
    ];
  }
  return [{ ...untilComplete(plan, why), evidence: [plan.at('status.applying'), ...attempt.evidence] }];
}

/** What the upgrade waits on in the stage that it is in. */
export function stageWaits(attempt: Attempt, context: Context): Wait[] {
  const { graph } = context;
  const { upgrade, status, jobs, evidence, script } = attempt;
  const name = upgrade.isNamed ? upgrade.name : undefined;
  switch (attempt.stage?.id) {
    case 'logging': {
      const on = graph.mention(
        refTo(
          UpgradeLog,
          status.at('upgradeLog').text ?? (name && `${name}-upgradelog`),
          HARVESTER_NAMESPACE,
        ),
      );
      return [
        { on, until: 'ready', why: 'The pods that collect the upgrade log must start first.', evidence },
      ];
    }
    case 'image': {
      const [image, namespace] = (status.at('imageID').text ?? '').split('/').reverse();
      const on = graph.mention(refTo(Image, image || name, namespace ?? HARVESTER_NAMESPACE));
      return [{ on, until: 'import', why: 'The ISO must be imported.', evidence }];
    }
    case 'repo':
      return [{ ...untilRepoServes(graph, name), evidence }];
    case 'preload':
      return preloadWaits(attempt, context);
    case 'services': {
      const job = jobs.find(({ task }) => task === 'apply-manifests')?.work;
      const on = job ?? graph.mention(refTo(Job, name && `${name}-apply-manifests`, HARVESTER_NAMESPACE));
      const why = 'The apply-manifests job upgrades Rancher and the system charts.';
      return [{ ...untilScriptEnds(on, why, evidence), message: attempt.dialog?.error?.text }];
    }
    case 'nodes':
      return nodeWaits(attempt, context);
    default:
      return script
        ? [
            untilScriptEnds(graph.mention(refTo(Job, undefined)), 'A job of the upgrade has not finished.', [
              script.hit,
            ]),
          ]
        : pausedNodes(attempt, context);
  }
}

/** Waits on the pods in trouble whose names match. */
export const brokenPods = (context: Context, pattern: RegExp): Wait[] =>
  waitsOnPods(
    context.graph.all(Pod).filter(({ name }) => pattern.test(name)),
    context,
  );

export const LOG_PODS = /-upgradelog-(?:infra|operator)/;
export const REPO_PODS = /^(?:virt-launcher-)?upgrade-repo-/;

/** A bundle has no Helm history, so whoever pasted one means it. */
const pendingReleases = ({ graph, isFragments }: Context): Wait[] =>
  [...(isFragments ? historiesOf(graph) : [])].flatMap(([release, [newest]]) => {
    if (!newest || !isPending(newest)) return [];
    const own = SYSTEM_CHART.exec(newest.source.at('chart').text ?? release.name)?.[0];
    const on = own && !release.isNamed ? graph.mention(systemRelease(own)) : release;
    const why = `Revision ${newest.number} of ${on.phrase} is ${newest.state}.`;
    return [{ on, until: own ? 'new-version' : 'ready', why, evidence: newest.evidence }];
  });

/** Without the job's log, what its script is known to wait for and the objects show to be amiss. */
function likelyWaits(work: Resource, context: Context): Wait[] {
  const { graph } = context;
  const job = asUpgradeJob(work);
  if (job?.task === 'pre-drain') {
    const volumes = graph.all(Volume).filter(isUnhealthy).map(untilHealthy);
    return volumes.length ? volumes : instancesOn(graph, job.node).map(untilMoved);
  }
  if (job && job.task !== 'apply-manifests') return [];
  const cluster = graph.mention(refTo(Cluster, 'local', LOCAL_NAMESPACE));
  const phase = cluster.at('status.phase');
  const isProvisioning =
    phase.text === 'Provisioning' || plannerWord(localControlPlane(graph), context) !== undefined;
  const provisioning = {
    on: cluster,
    until: 'provisioning',
    why: `${cluster.title} is not provisioned.`,
    evidence: [phase],
  };
  // The upgrade itself pauses the charts whose turn has not come.
  const charts = unreadyCharts(context).filter(({ on }) => faultOf(on, context)?.state !== 'OutOfSync');
  return [...charts, ...pendingReleases(context), ...(isProvisioning ? [provisioning] : [])];
}

export const runsScript = (work: Resource, { until }: Step): boolean =>
  until === 'script' || (until === 'application' && asUpgradeJob(work) !== undefined);

function belowJob(work: Resource, context: Context, step: Step): Wait[] {
  if (!runsScript(work, step)) return [];
  const script = scriptOf(work, context);
  if (script) {
    const waits = waitsOfScript(script, context, work);
    return script.hit.captures.state === 'ErrApplied' ? [...waits, ...pendingReleases(context)] : waits;
  }
  if (step.until !== 'script') return [];
  const pods = podsOf(context.graph, work).slice(0, 1);
  // A script that ran and failed has its reason in its own log.
  if (pods.some(hasExited)) return [];
  const broken = waitsOnPods(pods, context);
  if (broken.length) return broken;
  return likelyWaits(work, context).map((wait) => ({ ...wait, isGuess: true }));
}

function belowFailedNode(node: Resource, context: Context, { until, message, evidence }: Step): Wait[] {
  if (until !== 'job') return [];
  const attempt = attemptIn(context);
  const job = stepsOf(attempt, context).find((step) => step.node === node)?.job;
  const on = job?.work ?? context.graph.mention(refTo(Job, undefined));
  const isPlanned = attempt.stage?.id === 'preload';
  return [
    {
      on,
      until: isPlanned ? 'application' : 'script',
      why: `Its job failed.`,
      message,
      evidence: [...evidence, job && progressOf(job.work)],
    },
  ];
}

function belowCluster(cluster: Resource, context: Context, { until }: Step): Wait[] {
  if (until !== 'provisioning') return [];
  const { graph } = context;
  const controlPlane = localControlPlane(graph);
  const ghosts = machinesOf(graph, controlPlane).some((machine) => ghostOf(graph, machine));
  if (cluster.at('spec.paused').isTrue || ghosts || plannerWord(controlPlane, context))
    return [untilPlanned(controlPlane, context)];
  return graph
    .all(Node)
    .filter(isNotReady)
    .flatMap((node) => waitOnSickNode(node, context));
}

export const waits: WaitSource[] = [
  { kinds: [Job, Pod], waitsOn: belowJob },
  { kinds: [Node], waitsOn: belowFailedNode },
  { kinds: [Cluster], waitsOn: belowCluster },
  { kinds: [UpgradeLog], waitsOn: (_, context) => brokenPods(context, LOG_PODS) },
  { waitsOn: (_, context, { until }) => (until === 'serving' ? brokenPods(context, REPO_PODS) : []) },
];
