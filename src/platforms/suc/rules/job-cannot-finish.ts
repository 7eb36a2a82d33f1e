import { inNamespace } from '../../../diagnosis/command';
import { quote, sentences, shortened } from '../../../diagnosis/prose';
import { defineRule, readOnly, safe } from '../../../diagnosis/rule';
import { eventsOf } from '../../../graph/events';
import { Job, Pod } from '../../../model/kinds';
import { hasExited, podsOf, progressOf } from '../jobs';
import { initStepOf, nodeNameOf, pastedError, scriptTroubles } from '../plans';
import { scriptFails } from '../signals';

const SCRIPT_ERRORS: [RegExp, string][] = [
  [
    /binary path|multiple/i,
    'The script looks for the one running k3s or rke2 process to find its binary, and fails when several processes match.',
  ],
  [
    /not running/,
    'The script finds no k3s or rke2 process on the host, so it cannot tell which binary to replace.',
  ],
  [
    /higher than/,
    'The plan asks for an older version than the node runs, and the script refuses to downgrade.',
  ],
];

export default defineRule({
  id: 'suc/job-cannot-finish',
  summary:
    "A plan's job on one node cannot start, waits in an init container or fails, and keeps the plan's only slot.",
  explains: [Job, Pod],
  explain(work, context, step) {
    if (step.until !== 'application') return;
    const { graph, kubectl } = context;
    const pods = podsOf(graph, work);
    const [pod] = pods;
    const said = scriptTroubles(context).find(
      ({ resource }) => context.isFragments || (resource !== undefined && pods.includes(resource)),
    );
    const ending = said ? undefined : pastedError(context);
    const error = said?.signal === scriptFails ? said.captures.error : ending?.text;
    const isWaiting = !error && (said !== undefined || (pod && initStepOf(pod) === 'prepare'));
    const absent = said?.captures.absent ?? said?.captures.awaited;
    const warning = eventsOf(graph, work).find((event) => event.reason === 'FailedCreate');
    const exited = pod && hasExited(pod) ? pod : undefined;
    const isInInit = exited?.column('STATUS').text === 'Init:Error';
    if (!error && !warning && !exited && !context.hasLasted(work.at('metadata.creationTimestamp'), 15))
      return;
    const node =
      nodeNameOf(work) ??
      step.evidence.map((proof) => proof && 'captures' in proof && proof.captures.node).find(Boolean);
    const job = `The upgrade job${node ? ` on node ${node}` : ''}`;
    const title = error
      ? `fails: ${shortened(error, 130)}`
      : isWaiting
        ? `waits in its prepare step for ${absent ? `plan ${absent}, which does not exist` : 'the server plan to finish'}`
        : warning
          ? 'cannot create its pod'
          : exited
            ? `fails${isInInit ? ' in an init container (prepare, cordon or drain)' : ' in its script'}`
            : pod && initStepOf(pod) === 'drain'
              ? 'does not finish draining it'
              : 'does not finish';
    return {
      title: `${job} ${title}`,
      explanation: sentences(
        error &&
          (SCRIPT_ERRORS.find(([pattern]) => pattern.test(error))?.[1] ??
            `The script stops with ${quote(error)}.`),
        isWaiting &&
          'Its prepare init container loops until the plan named in its arguments exists and has upgraded every control-plane (master) node.',
        warning && `The job controller says ${quote(warning.message.text)}.`,
        step.message && `It ended with ${quote(step.message)}.`,
        !error &&
          exited &&
          `Pod ${exited.name} ended in an error, and its log says which.${isInInit ? ' Usually the drain is refused, or the service account lacks a permission.' : ''}`,
        !error &&
          !isWaiting &&
          !warning &&
          !exited &&
          'In order, the usual reasons are a drain that cannot evict a pod, a pod that cannot be scheduled (an untolerated taint, a node that is down), an image that cannot be pulled, and an error in the script.',
        "The node keeps the plan's slot in system-upgrade-controller, and stays cordoned if the plan cordons, so no other node is upgraded.",
      ),
      confidence: ending ? 'likely' : error || warning ? 'confirmed' : isWaiting ? 'likely' : 'possible',
      evidence: [said, ending, warning, ...step.evidence, pod && progressOf(pod)],
      remedies: [
        readOnly(
          "Read the logs of the job's containers.",
          kubectl`${inNamespace(work)} logs ${pod?.name} --all-containers --tail=50`,
        ),
        safe('Once the reason is gone, delete the job. The controller creates it again.'),
      ],
      isSymptom: !error && !warning,
      isFinal: said?.signal === scriptFails,
      sameAs: title,
    };
  },
});
