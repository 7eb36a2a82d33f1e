import { command } from '../../../diagnosis/command';
import { quote, sentences, shortened } from '../../../diagnosis/prose';
import { type Advice, defineRule, disruptive, readOnly, safe } from '../../../diagnosis/rule';
import { defineSignal, unrecovered } from '../../../diagnosis/signals/signal';
import { Node } from '../../../model/kinds';
import { refTo } from '../../../model/ref';
import { isReady } from '../../kubernetes/pods';
import { hostRecovered } from '../../kubernetes/signals';

const kubeletExits = defineSignal({
  literal: [
    'failed to parse kubelet flag',
    'failed to run Kubelet',
    'failed to load kubelet config file',
    'failed to validate kubelet',
    'invalid kubelet configuration',
    'failed to set feature gates from initial flags',
    'unknown flag: --',
  ],
  pattern:
    /(?<error>(?:failed to (?:parse kubelet flag|run Kubelet|load kubelet config file|validate kubelet|set feature gates from initial)|invalid kubelet configuration|(?<=kubelet\[\d+\]: .{0,80})unknown flag: --|unknown flag: --(?:network-plugin|container-runtime|cni-\w+-dir|pod-infra-container-image|allow-privileged)\b).*)/i,
  about: (_, { node }) => refTo(Node, node),
  role: 'fault',
});

const CAUSES: [error: RegExp, because: string, remedy: Advice][] = [
  [
    /unknown flag: (--[\w-]+)/,
    'it is still given the removed flag $1',
    safe(
      'Take the flag out of /var/lib/kubelet/kubeadm-flags.env, or out of /etc/default/kubelet, and restart the kubelet.',
    ),
  ],
  [
    /swap on is not supported/,
    'swap is on',
    safe('Turn swap off, in /etc/fstab too, or set failSwapOn: false.'),
  ],
  [
    /unknown service runtime\.v1/,
    'the container runtime does not serve the CRI version that it needs',
    disruptive(
      'Upgrade the runtime (containerd 1.6 or later), and check that its cri plugin is not disabled.',
    ),
  ],
  [
    /cgroup driver/,
    'its cgroup driver differs from that of the container runtime',
    disruptive('Give the kubelet and the runtime the same cgroup driver, normally systemd.'),
  ],
  [
    /cgroup v1/,
    'the host uses cgroup v1',
    disruptive('Boot the host with cgroup v2, or set failCgroupV1: false.'),
  ],
  [
    /(?:unrecognized|cannot set) feature gate:? (\w+)/,
    'its configuration sets the feature gate $1, which is removed or locked',
    safe('Take the gate out of /var/lib/kubelet/config.yaml and the kubelet-config ConfigMap.'),
  ],
  [
    /dockershim|container runtime endpoint address was not specified/i,
    'it is still set up for dockershim, which 1.24 removed',
    disruptive('Move the node to containerd, CRI-O or cri-dockerd, and set --container-runtime-endpoint.'),
  ],
];

export default defineRule({
  id: 'kubeadm/kubelet-wont-start',
  summary:
    "A node's upgraded kubelet exits at start: a removed flag, swap, cgroups, or a runtime that is too old.",
  explains: [Node],
  signals: [kubeletExits],
  supersedes: ['kubernetes/node-not-ready', 'kubernetes/node-service-failing'],
  explain(node, context) {
    const { signals } = context;
    if (node.isWhole && isReady(node)) return;
    const starts = signals
      .all(hostRecovered)
      .filter((hit) => hit.captures.what !== 'booted' && (hit.node ?? node.name) === node.name);
    const [exit] = unrecovered(signals.about(node, kubeletExits), starts);
    if (!exit) return;

    const error = (exit.captures.error ?? '').replace(/"(?: \w+="[^"]*")*$/, '');
    const [pattern, because = '', remedy] = CAUSES.find(([candidate]) => candidate.test(error)) ?? [];
    // Any other fatal error is read by the rule for failing services.
    if (!pattern && /^failed to run/i.test(error)) return;
    const cause = pattern
      ? `, because ${because.replace('$1', pattern.exec(error)?.[1] ?? '')}`
      : `: ${shortened(error, 120)}`;
    return {
      title: `The kubelet${node.isNamed ? ` on ${node.name}` : ''} does not start${cause}`,
      explanation: sentences(
        `It exits at once with ${quote(error)}${exit.count > 1 ? `, ${exit.count} times in this log` : ''}.`,
        'Without its kubelet the node is NotReady and keeps reporting its old version. Restarting it changes nothing until the cause is removed.',
      ),
      confidence: 'confirmed',
      evidence: [exit, node.condition('Ready')],
      sameAs: cause,
      titleForMany: (count) => `The kubelet on ${count} nodes does not start${cause}`,
      isFinal: true,
      remedies: [
        readOnly('On the node, read its last attempts.', command`journalctl -u kubelet -n 100 --no-pager`),
        remedy ?? safe('Fix what the error names, and restart the kubelet.'),
      ],
    };
  },
});
