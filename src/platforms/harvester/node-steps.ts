import type { Context, Proof } from '../../diagnosis/context';
import type { Resource } from '../../graph/resource';
import { Node } from '../../model/kinds';
import { groupBy } from '../../model/multimap';
import { refTo } from '../../model/ref';
import { isFinished, progressOf } from '../suc/jobs';
import { type Attempt, attemptIn } from './attempt';
import type { UpgradeJob } from './jobs';

/** Where a node is in the handshake between Harvester and Rancher. */
export interface NodeStep {
  node: Resource;
  /** As in `status.nodeStatuses`: 'Images preloaded', 'Pre-draining', 'Pre-drained', 'Waiting Reboot' and so on. */
  state: string;
  message?: string;
  /** The job of its furthest step. */
  job?: UpgradeJob;
  evidence: Proof[];
}

const TASK_ORDER = ['prepare', 'pre-drain', 'post-drain', 'single-node-upgrade'];

function furthest(jobs: UpgradeJob[]): UpgradeJob | undefined {
  const merit = ({ task, work }: UpgradeJob): number =>
    TASK_ORDER.indexOf(task) * 2 + Number(isFinished(work));
  return jobs.toSorted((a, b) => merit(b) - merit(a))[0];
}

function stateAfter({ task, work }: UpgradeJob, isNewest: boolean): string {
  if (task === 'prepare') return isFinished(work) ? 'Images preloaded' : 'Images preloading';
  if (task === 'pre-drain') return isFinished(work) ? 'Pre-drained' : 'Pre-draining';
  if (!isFinished(work)) return 'Post-draining';
  return isNewest ? 'Waiting Reboot' : 'Succeeded';
}

export function stepsOf({ nodeStatuses, jobs, dialog }: Attempt, { graph }: Context): NodeStep[] {
  const onNodes = jobs.filter(({ node }) => node);
  const byNode = groupBy(onNodes, ({ node }) => node);
  const stated = nodeStatuses.entries.map(([name, entry]): NodeStep => {
    const job = furthest(byNode.get(name) ?? []);
    return {
      node: graph.mention(refTo(Node, name)),
      state: entry.at('state').text ?? 'Unknown',
      message: entry.at('message').or(entry.at('reason')).text,
      job,
      evidence: [
        entry.at('message'),
        entry.at('state'),
        job && job.task !== 'prepare' ? progressOf(job.work) : undefined,
      ],
    };
  });
  if (stated.length) return stated;
  const shown = dialog?.nodes.filter(({ state }) => state !== 'Pending') ?? [];
  if (shown.length) {
    return shown.map(({ name, state, line }) => {
      const error = state === 'Failed' ? dialog?.error : undefined;
      const job = furthest(byNode.get(name) ?? []);
      return {
        node: graph.mention(refTo(Node, name)),
        state,
        message: error?.text,
        job,
        evidence: [error, line],
      };
    });
  }
  const lasts = [...byNode.values()].flatMap((own) => furthest(own) ?? []);
  const isOtherBusy = lasts.some(({ task, work }) => task === 'pre-drain' || !isFinished(work));
  return lasts.map((job) => ({
    node: graph.mention(refTo(Node, job.node)),
    state: stateAfter(job, job === lasts[0] && !isOtherBusy),
    job,
    evidence: [progressOf(job.work)],
  }));
}

/** Each node's step in the latest upgrade. Empty when the input shows none. */
export const nodeSteps = (context: Context): NodeStep[] => stepsOf(attemptIn(context), context);

export const isQueued = ({ state }: NodeStep): boolean => state === 'Images preloaded';

export const isActive = (step: NodeStep): boolean => !isQueued(step) && step.state !== 'Succeeded';
