import { inNamespace } from '../../../diagnosis/command';
import type { Context, Proof } from '../../../diagnosis/context';
import { quote, sentences } from '../../../diagnosis/prose';
import { defineRule, readOnly, safe } from '../../../diagnosis/rule';
import { typeNameOf } from '../../../diagnosis/unexplained';
import { stepOn } from '../../../diagnosis/wait';
import { eventsOf } from '../../../graph/events';
import type { Resource } from '../../../graph/resource';
import { DaemonSet, Deployment, Job, Pod, StatefulSet } from '../../../model/kinds';
import { lastWordsOf } from '../../kubernetes/last-words';
import { stemOf } from '../../kubernetes/links';
import { failingContainer, isStarting, runningInitContainer, waitsOnPods } from '../../kubernetes/pods';
import { podsOf, wantedPods } from '../../kubernetes/workloads';
import { errorOf } from '../error';
import { HelmRelease } from '../kinds';
import { releaseName } from '../upgrade';

/** Helm's default --timeout. */
const PATIENCE_SECONDS = 300;

interface Hold {
  /** Follows the object's name. */
  state: string;
  proof: Proof;
  fix: string;
  words?: string;
  isCertain?: boolean;
}

function holdOfJob(job: Resource, { graph }: Context): Hold | undefined {
  const [suspend, parallelism, condition] = [
    job.at('spec.suspend'),
    job.at('spec.parallelism'),
    job.condition('Suspended'),
  ];
  // A cluster dump has the events of a Job, and not the Job.
  const event = eventsOf(graph, job).find(({ reason = '' }) => /^(?:Suspended|Resumed)$/.test(reason));
  if (suspend.exists ? suspend.isTrue : (condition?.isTrue ?? event?.reason === 'Suspended')) {
    const queue = job.label('kueue.x-k8s.io/queue-name').text;
    return {
      state: `is suspended${queue ? ` in queue ${queue}` : ''} and starts no pod`,
      proof: suspend.exists ? suspend : (condition ?? event),
      fix: 'Set spec.suspend to false or, if a queue manages the Job, have it admitted.',
      isCertain: true,
    };
  }
  if (parallelism.number === 0)
    return {
      state: 'has parallelism 0 and starts no pod',
      proof: parallelism,
      fix: 'Raise it.',
      isCertain: true,
    };
  return undefined;
}

function holdOfPod(pod: Resource, context: Context): Hold | undefined {
  const init = runningInitContainer(pod);
  if (!init || failingContainer(pod) || isStarting(pod, context)) return undefined;
  const said = lastWordsOf(pod, context);
  return {
    state: `has not got past ${`init container ${init.at('name').text ?? ''}`.trim()}`,
    proof: said ?? init.at('state'),
    words: said && `Its log ends with ${quote(said.text, 200)}.`,
    fix: 'Provide what it waits for. If that is the work of a post-upgrade hook, make the hook pre-upgrade: with --wait, Helm runs it only once the pods are ready.',
  };
}

function holdOfRollout(workload: Resource, context: Context): Hold | undefined {
  const [paused, progressing] = [workload.at('spec.paused'), workload.condition('Progressing')];
  if (paused.isTrue || progressing?.reason === 'DeploymentPaused') {
    const proof = paused.isTrue ? paused : progressing;
    return { state: 'is paused and does not roll out', proof, fix: 'Resume its rollout.', isCertain: true };
  }
  // The other settings are ordinary, and to blame only where no pod is.
  if (waitsOnPods(podsOf(workload, context.graph), context, 1).length > 0) return undefined;
  const strategy = workload.at('spec.updateStrategy');
  const [partition, delay] = [strategy.at('rollingUpdate.partition'), workload.at('spec.minReadySeconds')];
  const updated = workload.at('status.updatedReplicas').or(workload.at('status.updatedNumberScheduled'));
  const isBehind = (updated.number ?? 0) < (wantedPods(workload) ?? 0);
  if (isBehind && strategy.at('type').text === 'OnDelete')
    return {
      state: 'has the update strategy OnDelete and replaces no pod by itself',
      proof: strategy.at('type'),
      fix: 'Use RollingUpdate, or delete its old pods one at a time.',
    };
  if (isBehind && partition.number)
    return {
      state: `has partition ${partition.number}, which keeps the pods below it at the old revision`,
      proof: partition,
      fix: 'Lower the partition to 0.',
    };
  if ((delay.number ?? 0) * (wantedPods(workload) ?? 1) >= PATIENCE_SECONDS)
    return {
      state: `counts each new pod only after minReadySeconds: ${delay.number}`,
      proof: delay,
      fix: 'Lower it, or give Helm a longer --timeout.',
    };
  return undefined;
}

export default defineRule({
  id: 'helm/wait-held',
  summary:
    'What Helm waits for is held without any error: a suspended Job, a paused or partitioned rollout, or an init container that never ends.',
  explains: [Job, Pod, Deployment, StatefulSet, DaemonSet],
  explain(object, context, step) {
    const above = stepOn(step, HelmRelease);
    if (!above || step.until !== 'ready') return undefined;
    const hold = (object.is(Job) ? holdOfJob : object.is(Pod) ? holdOfPod : holdOfRollout)(object, context);
    if (!hold) return undefined;
    const error = errorOf(above.on, context, above);
    return {
      title: `${object.title} ${hold.state}`,
      explanation: sentences(
        hold.words,
        `That holds up ${releaseName(above.on)}.`,
        error && `Helm reports ${quote(error.text, 240)}.`,
      ),
      confidence: hold.isCertain ? 'confirmed' : 'likely',
      evidence: [hold.proof, error?.evidence.find(Boolean)],
      sameAs: object.is(Pod) ? `${object.namespace}/${stemOf(object)}` : undefined,
      remedies: [
        readOnly(
          'See its settings and events.',
          context.kubectl`${inNamespace(object)} describe ${typeNameOf(object)} ${object.name}`,
        ),
        safe(hold.fix),
      ],
    };
  },
});
