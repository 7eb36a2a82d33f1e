import type { Context, Proof } from '../../../diagnosis/context';
import { quote } from '../../../diagnosis/prose';
import { type Advice, defineRule, disruptive, readOnly } from '../../../diagnosis/rule';
import type { Resource } from '../../../graph/resource';
import { Fragment } from '../../../model/records';
import { refTo } from '../../../model/ref';
import { complaintsAt, textFrom } from '../../kubernetes/complaints';
import { prioritisedConstraints } from '../customizations';
import { gatekeeperOf, gateMessage } from '../gates';
import { ClusterVersion } from '../../../model/openshift-kinds';
import { defaultConstraintsChanged } from '../signals/version';
import { matching, proofsOf } from '../statements';
import { objections } from '../upgrade/request';
import { defineSignal } from '../../../diagnosis/signals/signal';

const REFUSED = /runAsNonRoot and image will run as root|Read-only file system/i;

const noConstraintFits = defineSignal({
  literal: 'against any security context constraint',
  about: (_, { resource }) => resource?.ref ?? refTo(Fragment, undefined),
  role: 'fault',
});

/** No platform pod fails like this under the constraint that it is meant to get. */
const wrongConstraint = defineSignal({
  literal: ['has runAsNonRoot and image', 'Read-only file system'],
  pattern:
    /runAsNonRoot and image .{0,160}_openshift-|cannot remove .\/(?:release-)?manifests\/.*Read-only file system/,
  about: (_, { resource, log }) =>
    log?.isLoose || resource?.sightings[0]?.isLoose
      ? (resource?.ref ?? refTo(Fragment, undefined))
      : undefined,
  role: 'fault',
});

const remedies = ({ kubectl }: Context): Advice[] => [
  readOnly('Compare the constraints and their priorities with the defaults.', kubectl`get scc`),
  disruptive(
    'Restore the default constraints, and narrow custom ones to the service accounts that need them. Then delete the failing pod.',
  ),
];

function refusalOf(pod: Resource, context: Context): { text: string; proof: Proof } | undefined {
  const statuses = ['containerStatuses', 'initContainerStatuses'].flatMap(
    (key) => pod.at('status').key(key).items,
  );
  const fields = statuses.flatMap((status) =>
    ['state.waiting', 'state.terminated', 'lastState.terminated'].map((state) =>
      status.at(`${state}.message`),
    ),
  );
  const lines = context.graph.logsOf(pod).flatMap((log) => context.tail(log));
  return [...fields, ...lines]
    .map((proof) => ({ text: proof.text ?? '', proof }))
    .find(({ text }) => REFUSED.test(text));
}

export default defineRule({
  id: 'openshift/scc-interference',
  summary: 'A changed or custom security context constraint blocks the update, or breaks a platform pod.',
  signals: [noConstraintFits, wrongConstraint],
  supersedes: ['kubernetes/crash-loop', 'kubernetes/pod-not-starting'],
  explain(subject, context, step) {
    const [refused] = complaintsAt(step, context, noConstraintFits);
    if (refused) {
      return {
        title: `No security context constraint admits the pods of ${subject.isNamed && !subject.is(Fragment) ? subject.phrase : 'a workload'}`,
        explanation: `The API server refuses to create them: ${quote(textFrom(refused.text, /unable to validate/), 400)}. A default constraint or its binding was probably changed or removed.`,
        confidence: 'likely',
        evidence: refused.evidence,
        remedies: remedies(context),
      };
    }
    if (subject.is(ClusterVersion)) {
      const found = matching(objections(context, step), defaultConstraintsChanged);
      return (
        found[0] && {
          title: 'Default SecurityContextConstraints were modified, which blocks the update',
          explanation: `The update would reset them, so the kube-apiserver operator reports Upgradeable=False: ${quote(gateMessage(found[0]))}.`,
          confidence: 'confirmed',
          culprit: gatekeeperOf(found),
          evidence: proofsOf(found),
          remedies: remedies(context),
        }
      );
    }
    const admitted = subject.annotation('openshift.io/scc');
    const constraint = prioritisedConstraints(context.graph).find(({ name }) => name === admitted.text);
    const refusal =
      constraint && subject.namespace?.startsWith('openshift-') ? refusalOf(subject, context) : undefined;
    const [misfit] = refusal ? [] : complaintsAt(step, context, wrongConstraint);
    if (misfit) {
      return {
        title: 'A platform pod seems to run under the wrong security context constraint',
        explanation: `It fails with ${quote(misfit.text, 300)}. That happens when a changed or custom constraint is chosen in place of the usual one. The pod's annotation openshift.io/scc names it.`,
        confidence: 'likely',
        evidence: misfit.evidence,
        remedies: remedies(context),
      };
    }
    return (
      refusal && {
        title: `${subject.title} fails under the custom security context constraint ${admitted.text}`,
        explanation: `That constraint has a priority, so it was chosen for this platform pod in place of the usual one. The pod fails with ${quote(refusal.text, 200)}.`,
        confidence: 'likely',
        evidence: [refusal.proof, admitted, constraint?.at('priority')],
        remedies: remedies(context),
      }
    );
  },
});
