import { command } from '../../../diagnosis/command';
import { listed, quote, sentences, shortened } from '../../../diagnosis/prose';
import { defineRule, disruptive, readOnly, safe } from '../../../diagnosis/rule';
import { uniqueBy } from '../../../model/multimap';
import { KubeadmUpgrade } from '../kinds';
import { checkFailed } from '../signals';
import { lastFailure, standing } from '../transcript';

const CHECKS: [check: RegExp, meaning: string, remedy: string][] = [
  [
    /^CreateJob/,
    'kubeadm tests the cluster by running a pause pod as a Job. That fails when every node is cordoned or tainted, when the pause image cannot be pulled, when a webhook refuses the pod, or on a slow node.',
    'Uncordon one node, or make the pause image available. The events in kube-system tell which it is.',
  ],
  [
    /NodesReady$/,
    'Every control-plane node must be Ready before any is upgraded.',
    'Bring that node back, or delete its Node object if the host is gone for good.',
  ],
  [
    /^APIServerHealth/,
    'The API server must be healthy before it is replaced.',
    'Find why the API server is down, with crictl and the journal of the kubelet.',
  ],
  [
    /^ImagePull/,
    'kubeadm pulls every image of the new version first.',
    'Make the images pullable: check imageRepository, the proxy and the runtime. kubeadm config images list names them.',
  ],
  [
    /^CoreDNS/,
    "kubeadm migrates CoreDNS's Corefile, and does not know a plugin in it or the running CoreDNS version.",
    'Take the plugin out of the coredns ConfigMap, or skip the check and migrate the Corefile yourself.',
  ],
  [
    /^StaticPodManifest/,
    'This host lacks the manifests of a control-plane node.',
    'Run kubeadm upgrade apply on a control-plane node, and kubeadm upgrade node on workers.',
  ],
  [
    /^CRI$/,
    'kubeadm cannot use the container runtime.',
    "Start or upgrade the runtime, and check the node's CRI socket.",
  ],
];

/** Skipping one of these stops a component that then cannot come back. */
const NEVER_SKIP = /^(?:ImagePull|APIServerHealth|CRI$)/;

/** The runtime repeats the image in each layer of its error, and the last layer says why. */
const headlineOfCheck = (error: string): string =>
  error.replace(/^(failed to pull image [^\s,]+): .*: ([^:]+)$/, '$1: $2');

export default defineRule({
  id: 'kubeadm/preflight-failed',
  summary: 'A preflight check of kubeadm upgrade fails, before anything is changed.',
  explains: [KubeadmUpgrade],
  explain(_, context) {
    const last = lastFailure(context);
    if (last?.signal !== checkFailed) return;
    const together = standing(context, checkFailed)
      .filter(({ log, resource }) => log === last.log && resource === last.resource)
      .toSorted((a, b) => (a.lines?.last ?? 0) - (b.lines?.last ?? 0));
    const [first = last, ...others] = uniqueBy(together, ({ captures }) => captures.check);
    const { check = '', error = '' } = first.captures;
    const [, meaning, remedy = 'Fix what the check names.'] =
      CHECKS.find(([pattern]) => pattern.test(check)) ?? [];
    return {
      title: `kubeadm's preflight check ${check} fails: ${shortened(headlineOfCheck(error), 130)}`,
      explanation: sentences(
        `kubeadm stopped before it changed anything: ${quote(error, 360)}.`,
        meaning,
        others.length > 0 && `Also failing: ${listed(others.map(({ captures }) => captures.check ?? ''))}.`,
      ),
      confidence: 'confirmed',
      evidence: [first, ...others],
      remedies: [
        safe(remedy),
        readOnly('Run the checks again.', command`kubeadm upgrade plan`),
        ...(NEVER_SKIP.test(check)
          ? []
          : [
              disruptive(
                'Skip the check only if you know why it fails.',
                command`kubeadm upgrade apply VERSION --ignore-preflight-errors=${check}`,
              ),
            ]),
      ],
    };
  },
});
