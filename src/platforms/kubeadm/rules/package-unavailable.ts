import { command } from '../../../diagnosis/command';
import { quote } from '../../../diagnosis/prose';
import { defineRule, readOnly, safe } from '../../../diagnosis/rule';
import { KubeadmUpgrade } from '../kinds';
import { notOffered } from '../packages';
import { standing } from '../transcript';

export default defineRule({
  id: 'kubeadm/package-unavailable',
  summary: 'apt or dnf cannot install the new kubeadm or kubelet from the repository that the host has.',
  explains: [KubeadmUpgrade],
  signals: [notOffered],
  supersedes: ['kubeadm/node-left-behind'],
  explain(subject, context) {
    const hits = standing(context, notOffered).filter(({ about }) => about.includes(subject));
    const hit = hits.find(({ captures }) => captures.key ?? captures.frozen) ?? hits[0];
    if (!hit) return;
    const { key, frozen, held } = hit.captures;
    if (held) {
      return {
        title: 'apt does not change packages that are on hold',
        explanation: `It reports ${quote(hit.text)}. kubeadm's set-up puts its packages on hold.`,
        confidence: 'likely',
        evidence: [hit],
        remedies: [
          safe('Lift the hold, install, and set it again.', command`apt-mark unhold kubeadm kubelet kubectl`),
        ],
      };
    }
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
