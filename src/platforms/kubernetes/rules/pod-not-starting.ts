import { inNamespace } from '../../../diagnosis/command';
import type { Context } from '../../../diagnosis/context';
import { quote, sentences } from '../../../diagnosis/prose';
import { defineRule, type Explanation, readOnly, safe } from '../../../diagnosis/rule';
import type { Step } from '../../../diagnosis/wait';
import { eventsOf } from '../../../graph/events';
import type { Resource } from '../../../graph/resource';
import { HOUR } from '../../../model/duration';
import { Pod } from '../../../model/kinds';
import { isGuard } from '../budgets';
import { consequence, soWhat } from '../consequence';
import { stemOf } from '../links';
import { failingContainer, isReady, isStarting, isTerminating, phaseOf, runningInitContainer } from '../pods';

/** These pods' probes and mounts echo their operators' troubles, which their platforms explain. */
const RUN_BY_OPERATORS = /^(?:openshift|cattle|harvester|longhorn)-/;

/** The pod's phase, its event, the headline and the fix. */
const OBSTACLES: [string, RegExp, string, string][] = [
  [
    'Pending',
    /(?:^Error:|SetUp failed for volume).*?\bsecret "([^"]+)" not found/,
    'cannot start without Secret $1, which does not exist',
    'Create the Secret, or correct its name in the pod template.',
  ],
  [
    'Pending',
    /(?:^Error:|SetUp failed for volume).*?\bconfigmap "([^"]+)" not found/,
    'cannot start without ConfigMap $1, which does not exist',
    'Create the ConfigMap, or correct its name in the pod template.',
  ],
  [
    'Pending',
    /create pod sandbox.*network/is,
    'cannot start: the network plug-in fails to set up its sandbox',
    'Repair the network plug-in on its node, or free addresses for it.',
  ],
  [
    'Pending',
    /create pod sandbox/i,
    'cannot start: its node fails to create the sandbox',
    'Repair the container runtime on its node.',
  ],
  [
    'Running',
    /^Readiness probe (?:failed|errored)/,
    'is not ready: it fails its readiness probe',
    'Fix what the probe checks, or correct the probe.',
  ],
];

/** What a kubelet says of a pod that it will not run. Its node's own shortages have their rule. */
const REJECTION =
  /^Pod (?:was rejected: (?!The node had condition)|ephemeral local)|exceed(?:s|ed) (?:its|the) (?:local|limit)/;

function rejected(pod: Resource, { kubectl }: Context, step: Step): Explanation | undefined {
  const [reason, message] = [pod.at('status.reason').text, pod.at('status.message')];
  if (!REJECTION.test(message.text ?? '')) return undefined;
  return {
    title: `${pod.title} was ${reason === 'Evicted' ? 'evicted' : 'rejected'} by its kubelet${soWhat(step)}`,
    explanation: sentences(`The kubelet reports ${quote(message.text)}.`, consequence(step)),
    confidence: 'likely',
    evidence: [message, pod.at('status.reason')],
    remedies: [
      readOnly('See on which nodes its pods fail.', kubectl`${inNamespace(pod)} get pods -o wide`),
      safe('Give the node what the message names, or correct the pod template.'),
    ],
    sameAs: `${pod.namespace}/${stemOf(pod)}`,
  };
}

export default defineRule({
  id: 'kubernetes/pod-not-starting',
  summary:
    'A pod that the upgrade waits on never becomes ready: its readiness probe fails, it mounts a Secret or ConfigMap that is missing, it gets no sandbox, or its kubelet rejects it.',
  explains: [Pod],
  explain(pod, context, step) {
    if (step.until !== 'ready' || isReady(pod) || isTerminating(pod)) return undefined;
    if (phaseOf(pod) === 'Failed') return rejected(pod, context, step);
    if (failingContainer(pod) || runningInitContainer(pod)) return undefined;
    // The events of a pod that is not in the input may be long over.
    if (!pod.isCollected && !step.message) return undefined;
    if (RUN_BY_OPERATORS.test(pod.namespace ?? '') || isGuard(pod) || isStarting(pod, context))
      return undefined;
    if (!context.hasLasted(pod.condition('Ready')?.since, 5)) return undefined;
    const warnings = eventsOf(context.graph, pod).filter(({ isWarning, age = 0 }) => isWarning && age < HOUR);
    for (const [phase, pattern, words, fix] of OBSTACLES) {
      const event = warnings.find(({ message }) => pattern.test(message.text ?? ''));
      if (!event || (pod.isCollected && phaseOf(pod) !== phase)) continue;
      const headline = words.replace('$1', () => pattern.exec(event.message.text ?? '')?.[1] ?? '');
      const { kubectl } = context;
      return {
        title: `${pod.title} ${headline}${soWhat(step)}`,
        explanation: sentences(`The kubelet reports ${quote(event.message.text)}.`, consequence(step)),
        confidence: 'confirmed',
        evidence: [event, pod.condition('Ready')],
        remedies: [
          phase === 'Running'
            ? readOnly(
                'Its log may tell why it does not answer.',
                kubectl`${inNamespace(pod)} logs ${pod.name} --all-containers`,
              )
            : readOnly('See its volumes and events.', kubectl`${inNamespace(pod)} describe pod ${pod.name}`),
          safe(fix),
        ],
        sameAs: `${pod.namespace}/${stemOf(pod)} ${headline}`,
      };
    }
    return undefined;
  },
});
