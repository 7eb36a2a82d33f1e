import { command } from '../../../diagnosis/command';
import { quote } from '../../../diagnosis/prose';
import { defineRule, readOnly, safe } from '../../../diagnosis/rule';
import { defineSignal } from '../../../diagnosis/signals/signal';
import { refTo } from '../../../model/ref';
import { KubeadmUpgrade } from '../kinds';
import { standing } from '../transcript';

const PACKAGE = 'kube(?:adm|let|ctl)';
const FROZEN = String.raw`apt\.kubernetes\.io|packages\.cloud\.google\.com/(?:apt kubernetes|yum/repos/kubernetes)`;

const notOffered = defineSignal({
  literal: [
    "' was not found",
    'Unable to locate package kube',
    'argument: kube',
    'No package kube',
    'apt.kubernetes.io',
    'packages.cloud.google.com',
    'isv:kubernetes',
  ],
  pattern: new RegExp(
    String.raw`for '${PACKAGE}' was not found|(?:locate package|No match for argument:|No package) ${PACKAGE}|(?<key>(?:EXPKEYSIG|NO_PUBKEY) \w+ isv:kubernetes)|(?<frozen>${FROZEN})(?=.*(?:404|not have a Release|no longer has))`,
  ),
  about: (_, { log }) => (log?.isLoose ? refTo(KubeadmUpgrade, 'packages') : undefined),
  role: 'fault',
});

export default defineRule({
  id: 'kubeadm/package-unavailable',
  summary: 'apt or dnf cannot install the new kubeadm or kubelet from the repository that the host has.',
  explains: [KubeadmUpgrade],
  signals: [notOffered],
  explain(subject, context) {
    const hits = standing(context, notOffered).filter(({ about }) => about.includes(subject));
    const hit = hits.find(({ captures }) => captures.key ?? captures.frozen) ?? hits[0];
    if (!hit) return;
    const { key, frozen } = hit.captures;
    const state = frozen ? 'has been shut down' : 'does not offer that version';
    return {
      title: `The host's Kubernetes package repository ${key ? 'is signed by a key that has expired' : state}`,
      explanation: `The package manager reports ${quote(hit.text)}. Packages come from pkgs.k8s.io, which has a repository for each minor version.`,
      confidence: 'likely',
      evidence: [hit],
      remedies: [
        readOnly(
          'See which one it has.',
          command`grep -r kubernetes /etc/apt/sources.list.d /etc/yum.repos.d`,
        ),
        safe("Point it at the target's minor version, fetch that Release.key again, and list the versions."),
      ],
    };
  },
});
