import type { Context } from '../../../diagnosis/context';
import { listed, quote, sentences, shortened } from '../../../diagnosis/prose';
import { type Advice, defineRule, readOnly, safe } from '../../../diagnosis/rule';
import { commandToShow } from '../../../diagnosis/unexplained';
import type { Wait } from '../../../diagnosis/wait';
import { eventsOf, type KubeEvent } from '../../../graph/events';
import type { Resource } from '../../../graph/resource';
import { Event, Pod } from '../../../model/kinds';
import { stemOf } from '../../kubernetes/links';
import { isReady } from '../../kubernetes/pods';
import { historyQuestion, readHistory, rollBack } from '../commands';
import { errorOf, LOCKED } from '../error';
import { FAILURES } from '../failures';
import { HelmRelease } from '../kinds';
import { historyOf } from '../revisions';
import { releaseName } from '../upgrade';
import { HOOK_FAILED, releaseWaits, TERMINATING_NAMESPACE, TIMED_OUT, upgradeHookOf } from '../waits';

/** Other rules follow these to their source. */
const REFUSED_BY_CLUSTER = /webhook|quota|denied|violates|no matches for kind|server APIs/;

interface Reading {
  because: string;
  meaning: string;
  remedies: Advice[];
}

function waitedInVain(
  error: string,
  waits: Wait[],
  release: Resource,
  context: Context,
): Reading | undefined {
  const { kubectl } = context;
  const owners = waits.filter(({ on }) => !on.is(Pod));
  const awaited = listed(
    (owners.length > 0 ? owners : waits).map(({ on }) => on.phrase),
    2,
  );
  const first = waits[0]?.on;
  const namespace = first?.namespace ?? release.namespace;
  if (TERMINATING_NAMESPACE.test(error)) {
    return {
      because: `${awaited} is still terminating`,
      meaning: 'Nothing can be created in a namespace until its deletion has finished.',
      remedies: [
        readOnly('Its conditions say what is left in it.', kubectl`get namespace ${first?.name} -o yaml`),
      ],
    };
  }
  if (waits[0]?.until === 'deletion') {
    return {
      because: `${awaited} is stuck terminating, usually on a finalizer`,
      meaning: 'Helm waits until the old object is gone before it creates the new one.',
      remedies: [readOnly('See its finalizers.', first && commandToShow(first, context))],
    };
  }
  // Bundles often redact the record that holds Helm's error.
  const hook = error ? HOOK_FAILED.exec(error)?.[1] : upgradeHookOf(first);
  if (hook) {
    return {
      because: `its ${hook} hook${awaited && `, ${awaited},`} did not succeed`,
      meaning: hook.startsWith('pre')
        ? "The hook runs first, so the release's own objects are unchanged."
        : 'The new objects were applied before it ran.',
      remedies: [
        first
          ? readOnly(
              "Read the hook's log.",
              kubectl`-n ${namespace} logs ${`${first.kind.toLowerCase()}/${first.name}`} --all-containers`,
            )
          : readOnly("Find the hook's Job and its pod.", kubectl`-n ${namespace} get jobs,pods`),
      ],
    };
  }
  if (!(error ? TIMED_OUT.test(error) : first) || /dial tcp|https?:\/\//.test(error)) return;
  return {
    because: `it ${error ? '' : 'probably '}timed out waiting for ${awaited || 'its workloads'} to become ready`,
    meaning: 'The new objects were applied, and Helm gave up waiting for them.',
    remedies: [
      readOnly('Find the pods and claims that are not ready.', kubectl`-n ${namespace} get pods,pvc -o wide`),
      safe('If they are only slow, upgrade again with a longer --timeout.'),
    ],
  };
}

/** These only repeat that something is being tried again. */
const RETRYING = /^(?:Back-off pulling|Error: (?:ErrImagePull|ImagePullBackOff))/;

/** A rollback deletes the pods that failed, and their events outlive them. */
function warningOfDeletedPod(waits: Wait[], { graph }: Context): KubeEvent | undefined {
  return waits
    .flatMap(({ on }) =>
      graph
        .all(Event, on.namespace)
        .flatMap((event) => graph.from(event, 'reports-on'))
        .filter((pod) => pod.is(Pod) && !isReady(pod) && stemOf(pod) === on.name),
    )
    .flatMap((pod) => eventsOf(graph, pod))
    .filter(({ isWarning, message }) => isWarning && !RETRYING.test(message.text ?? ''))
    .sort((a, b) => (a.age ?? 0) - (b.age ?? 0))[0];
}

function knownFailure(error: string): Reading | undefined {
  for (const { pattern, because, meaning, remedies } of FAILURES) {
    const match = pattern.exec(error);
    if (match) return { because: because(match.groups ?? {}), meaning, remedies };
  }
  return undefined;
}

export default defineRule({
  id: 'helm/upgrade-failed',
  summary: 'A Helm upgrade failed: a hook, a timeout, an immutable field, ownership, or another refusal.',
  explains: [HelmRelease],
  explain(release, context, step) {
    const history = historyOf(release, context.graph);
    const error = errorOf(release, context, step);
    const failed = history.slice(0, 1).find(({ state }) => state === 'failed');
    if (step.until === 'upgrade' || error?.text.includes(LOCKED) || !(error ?? failed)) return;

    const text = error?.text ?? '';
    const waits = releaseWaits(release, context, step);
    const refusal = /denied (the )?request|failed calling/.test(text) ? undefined : knownFailure(text);
    const reading = refusal ?? waitedInVain(text, waits, release, context);
    const isRolledBack =
      /has been rolled back/.test(text) || history[0]?.details().description?.startsWith('Rollback');
    const warning = isRolledBack ? warningOfDeletedPod(waits, context) : undefined;
    const cause = reading ? `, because ${reading.because}` : text && `: ${shortened(text, 130)}`;
    return {
      title: `The ${failed?.number === 1 && !/UPGRADE|deployed releases/i.test(text) ? 'installation' : 'upgrade'} of ${releaseName(release)} failed${cause}`,
      explanation: sentences(
        error
          ? `Helm reports ${quote(text, 360)}.`
          : `Revision ${failed?.number} is marked failed, and the input does not hold its error.`,
        warning ? `One of its new pods reported ${quote(warning.message.text, 200)}.` : reading?.meaning,
        isRolledBack && 'The release was rolled back, so the old version is running.',
      ),
      confidence: error ? 'confirmed' : 'likely',
      evidence: [
        ...(error?.evidence ?? failed?.evidence ?? []),
        warning,
        ...waits.map(({ on }) => on.condition('Failed')),
      ],
      isSymptom:
        (!refusal || text.includes('retries exhausted')) &&
        (waits.length === 0 || REFUSED_BY_CLUSTER.test(text)),
      isWaiting: !refusal,
      ask: error ? [] : [historyQuestion(release)],
      remedies: [
        readHistory(release),
        ...(reading?.remedies ?? [safe('Fix what the error names, then upgrade again.')]),
        ...(failed && failed.number > 1
          ? [rollBack('To return to the version that worked, roll back.', release, history)]
          : []),
      ],
    };
  },
});
