import { command } from '../../../diagnosis/command';
import type { Context, LogLine } from '../../../diagnosis/context';
import { quote, shortened } from '../../../diagnosis/prose';
import { defineRule, readOnly, safe } from '../../../diagnosis/rule';
import { defineSignal, type Hit, type Source, unrecovered } from '../../../diagnosis/signals/signal';
import type { Resource } from '../../../graph/resource';
import { Node } from '../../../model/kinds';
import { type Ref, refTo } from '../../../model/ref';

/** In the order in which a server starts, so that the first one waited for is the one to look at. */
const AWAITED = [
  {
    literal: ['not a member of the etcd cluster'],
    what: 'an etcd that no longer lists it as a member',
    usual: "Usually the node's address changed in a reboot. Give it the old one back.",
    isLasting: true,
  },
  {
    literal: ['Node password rejected'],
    what: 'a server that rejects its node password',
    usual:
      'Usually the node was reinstalled under its old name, whose node-password Secret is still in kube-system.',
    isLasting: true,
  },
  {
    literal: ['containerd: failed to load TOML'],
    what: 'a containerd that rejects its configuration',
    usual:
      'That file is written from config.toml.tmpl, if there is one. Correct the template for the new version.',
    isLasting: true,
  },
  {
    literal: ['CA cert validation failed'],
    what: 'a server certificate that it can verify',
    usual: "Usually the node's clock is wrong, or the certificate has expired or is from another CA.",
    isLasting: true,
  },
  {
    literal: [
      'Waiting for containerd startup',
      'Waiting for cri connection',
      'containerd exited: exit status',
    ],
    what: 'containerd',
    usual:
      'Its own log, agent/containerd/containerd.log, usually shows a configuration template that the new version rejects.',
  },
  {
    literal: ['Waiting to retrieve agent configuration', 'failed to get CA certs'],
    what: 'its configuration from a server',
    usual:
      'Usually no server is up yet, the address or token is wrong, or the node password no longer matches.',
  },
  {
    literal: ['Kubelet exited: exit status'],
    what: 'a kubelet that keeps exiting',
    usual:
      'Usually the new kubelet rejects a flag or a feature gate that was removed, or the cgroup version of the host.',
  },
  {
    literal: [
      'Waiting for etcd server to become available',
      'Failed to test data store connection',
      'Failed to test etcd connection',
      'Pod for etcd not synced',
    ],
    what: 'etcd',
    usual:
      'Usually etcd has no quorum because the other servers are down too, or its pod does not start because the kubelet exits or an image is missing.',
  },
  {
    literal: [
      'Waiting for API server to become available',
      'Pod for kube-apiserver not synced',
      'Waiting to retrieve kube-proxy configuration',
    ],
    what: 'the API server',
    usual:
      'Usually kube-apiserver exits on a flag, feature gate or admission plugin that the new version removed, or cannot reach etcd.',
  },
  {
    literal: ['Waiting for control-plane node '],
    what: 'its own node to register',
    usual: 'Usually the kubelet does not start, or registers under another name than the one awaited.',
  },
].map(({ literal, ...words }) => ({
  ...words,
  signal: defineSignal({
    literal,
    pattern: /Waiting |[Ff]ailed to |not synced|exited|member|rejected|x509/,
    about: ownNode,
    role: 'fault',
  }),
}));

/** In `systemctl status`. The unit reports that it is up within minutes. */
const stillActivating = defineSignal({
  literal: 'activating (start) since',
  pattern: /since [^;]+; (?<age>(?:\d\dmin|\d+h|\d+ (?:day|week)).*?) ago/,
  about: ownNode,
  role: 'fault',
});

function activatingUnit(node: Resource, context: Context): Hit | undefined {
  return context.signals.about(node, stillActivating).find(({ log, lines }) => {
    const above = (log ? context.tail(log) : []).filter(({ line }) => line < (lines?.last ?? 0));
    return /\b(?:rke2|k3s)/.test(above.findLast(({ text }) => /\.service\b/.test(text))?.text ?? '');
  });
}

const unitExits = defineSignal({
  literal: ['k3s', 'k3s-agent', 'rke2-server', 'rke2-agent'].map(
    (unit) => `${unit}.service: Main process exited`,
  ),
  pattern: /code=exited/,
  about: (captures, source) => (source.log?.isLoose ? ownNode(captures, source) : undefined),
  // Unlike a fault, a step counts even right after a start, which is when a bad setting ends the service.
  role: 'step',
});

/** The error just above systemd's line. A server that is stopped or loses its lease exits too, and comes back. */
function lastWordsBefore({ log, lines }: Hit, context: Context): LogLine | undefined {
  const error = (log ? context.tail(log) : [])
    .filter(({ line }) => line < (lines?.last ?? 0))
    .slice(-3)
    .findLast(({ text, level }) => level === 'fatal' || /\bError: /.test(text));
  return /leader ?election|context canceled/i.test(error?.text ?? '') ? undefined : error;
}

const started = defineSignal({
  literal: [
    'rke2 is up and running',
    'k3s is up and running',
    'agent is up and running',
    'Started Rancher Kubernetes Engine',
    'Started Lightweight Kubernetes',
    'Kube API server is now running',
  ],
  pattern: /running|Started/,
  about: ownNode,
});

function ownNode(_: unknown, { node }: Source): Ref {
  return refTo(Node, node);
}

export default defineRule({
  id: 'rancher/server-not-starting',
  summary: 'RKE2 or K3s never finishes starting on a node, and keeps waiting for one of its parts.',
  explains: [Node],
  supersedes: ['kubernetes/node-not-ready'],
  signals: [...AWAITED.map(({ signal }) => signal), started, stillActivating, unitExits],
  explain(node, context, { until }) {
    if (until !== 'ready') return;
    const recoveries = context.signals.about(node, started);
    // Every start says each of these once.
    const [awaited] = AWAITED.flatMap(({ signal, ...words }) =>
      unrecovered(context.signals.about(node, signal), recoveries)
        .filter((hit) => (hit.count > 1 || words.isLasting) && context.isCurrent(hit))
        .map((hit) => ({ ...words, hit })),
    );
    const [fatal] = unrecovered(context.signals.about(node, unitExits), recoveries)
      .filter((hit) => context.isCurrent(hit))
      .flatMap((hit) => lastWordsBefore(hit, context) ?? []);
    if (fatal && !awaited?.isLasting) {
      return {
        title: `RKE2 or K3s exits on ${node.phrase}: ${shortened(fatal.text, 140)}`,
        explanation: `The service exits with ${quote(fatal.text)}, and does not report that it is up again.`,
        confidence: 'likely',
        evidence: [fatal],
        remedies: [safe("Correct what the message names, usually in the service's config.yaml.")],
      };
    }
    const unit = activatingUnit(node, context);
    if (!awaited && !unit) return;
    return {
      title: `RKE2 or K3s does not finish starting on ${node.phrase}${awaited ? `, where it waits for ${awaited.what}` : ''}`,
      explanation: awaited
        ? `The service ${awaited.hit.count > 1 ? 'repeats' : 'says'} ${quote(awaited.hit.text)}, and does not report that it is up. ${awaited.usual}`
        : `The service has been activating for ${unit?.captures.age}. Its journal says what it waits for: usually etcd, the API server, or an image that it cannot load.`,
      confidence: awaited ? 'likely' : 'possible',
      evidence: [awaited?.hit, unit],
      remedies: [
        readOnly(
          "On the node, read the kubelet's log and those of the static pods. K3s has them in its journal.",
          command`tail -n 40 /var/lib/rancher/rke2/agent/logs/kubelet.log /var/log/pods/kube-system_*/*/*.log`,
        ),
      ],
      isSymptom: !awaited?.isLasting,
    };
  },
});
