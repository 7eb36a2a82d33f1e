import { inNamespace } from '../../../diagnosis/command';
import { quote, sentences } from '../../../diagnosis/prose';
import { defineRule, disruptive, readOnly, safe } from '../../../diagnosis/rule';
import type { Captures } from '../../../diagnosis/signals/signal';
import { Job } from '../../../model/kinds';
import { RECORD_GROUP } from '../../../model/records';
import { complaintsAt, evidenceOf, textFrom } from '../complaints';
import { consequence, drainedNode, soWhat } from '../consequence';
import { admissionDenied, evictionDenied, podForbidden } from '../signals';
import { WORKLOADS } from '../workloads';

/** KubeVirt refuses the eviction of a VM's pod on purpose, and migrates the VM instead. */
const EVACUATION = /triggered evacuation|Evacuation in progress/;

const COMPLY = [
  safe('Make the request comply with what the message asks for.'),
  disruptive('Exempt the namespace from the policy, which then goes unenforced there.'),
];

const LEAVE_TO_OPERATOR = [
  readOnly(
    'An operator that guards evictions moves the pod itself once that is safe. Read its log for what it waits on.',
  ),
  disruptive('Deleting the pod or the webhook bypasses the guard, and risks what it protects.'),
];

function missingIn({ account, priority, runtime }: Captures): string | undefined {
  if (account) return `ServiceAccount ${account}`;
  return priority ? `PriorityClass ${priority}` : runtime && `RuntimeClass ${runtime}`;
}

function gateOf({ webhook, policy, level, pod }: Captures): string {
  if (pod) return 'Strimzi’s Drain Cleaner';
  if (webhook) return `Admission webhook ${webhook}`;
  if (policy) return `ValidatingAdmissionPolicy ${policy}`;
  return level ? `Pod Security level ${level}` : 'A LimitRange';
}

export default defineRule({
  id: 'kubernetes/admission-denied',
  summary:
    'An admission webhook, an admission policy, Pod Security or a built-in check such as a LimitRange keeps refusing something that the upgrade needs.',
  explain(subject, context, step) {
    const denials = complaintsAt(step, context, admissionDenied, podForbidden, evictionDenied).filter(
      ({ text }) => !EVACUATION.test(text),
    );
    const [denial] = denials;
    if (!denial) return undefined;
    const { policy, level, range } = denial.captures;
    const missing = missingIn(denial.captures);
    const gate = missing ? `${missing} does not exist, and the server` : gateOf(denial.captures);
    const isEviction = step.until === 'eviction' || /when evicting/.test(denial.text);
    const isCreation =
      subject.is(...WORKLOADS) || /Error creating|create Pod|pods "[^"]*" is forbidden/.test(denial.text);
    const whose = subject.ref.group === RECORD_GROUP || !subject.isNamed ? '' : ` of ${subject.phrase}`;
    const refused = isEviction
      ? `the eviction${whose}`
      : isCreation
        ? `the new pods${whose}`
        : `a request${whose}`;
    const { kubectl } = context;
    const policies = range
      ? kubectl`${inNamespace(subject)} describe limitrange`
      : level
        ? kubectl`get namespace ${subject.namespace} --show-labels`
        : policy
          ? kubectl`get validatingadmissionpolicy ${policy} -o yaml`
          : kubectl`get validatingwebhookconfigurations,mutatingwebhookconfigurations`;
    return {
      title: `${gate} denies ${refused}${soWhat(step)}`,
      explanation: sentences(
        `${denial.signal === evictionDenied ? 'It logs' : 'The server answers'} ${quote(textFrom(denial.text, /admission webhook|ValidatingAdmissionPolicy|violates PodSecurity|(?<=forbidden: )(?!Validating|violates)/), 340)}.`,
        isEviction ? `The drain of ${drainedNode(step)} cannot finish while it does.` : consequence(step),
        !step.parent &&
          !isEviction &&
          !missing &&
          'The policy works as configured, so trying again does not help.',
      ),
      confidence: 'confirmed',
      evidence: evidenceOf(denials),
      remedies: missing
        ? [
            safe(
              `Create ${missing}, or take it out of the pod template.${subject.is(Job) ? ' A Helm hook runs before the chart’s other objects exist.' : ''}`,
            ),
          ]
        : [
            readOnly('Read the policy.', policies),
            ...(isCreation && subject.namespace
              ? [
                  readOnly(
                    'No pod exists to inspect: the refusals are events.',
                    kubectl`${inNamespace(subject)} get events`,
                  ),
                ]
              : []),
            ...(isEviction && !policy ? LEAVE_TO_OPERATOR : COMPLY),
          ],
      sameAs: isEviction ? gate : `${gate} ${subject.namespace}`,
    };
  },
});
