import { paste } from '../../support/diagnose';

export const [OLD, NEW] = ['v1.29.4', 'v1.30.1'];
export const text = (...lines) => paste(`${lines.join('\n')}\n`);
export const BEGIN = [
  `[upgrade/version] You have chosen to change the cluster version to "${NEW}"`,
  `[upgrade/versions] Cluster version: ${OLD}`,
];
export const SUCCESS = `[upgrade/successful] SUCCESS! Your cluster was upgraded to "${NEW}". Enjoy!`;
export const NO_JOB =
  '\t[ERROR CreateJob]: Job "upgrade-health-check-x" in the namespace "kube-system" did not complete in 15s';
export const moved = (component) =>
  `[upgrade/staticpods] Moved new manifest to "/etc/kubernetes/manifests/${component}.yaml" and backed up old manifest`;
export const GAVE_UP =
  "[upgrade/apply] FATAL: couldn't upgrade control plane. kubeadm has tried to recover everything into the earlier state. Errors faced: timed out waiting for the condition";

export const journal = (...lines) =>
  paste(
    lines.map((line, index) => `Mar 12 09:30:0${index} w1 kubelet[7]: ${line}\n`).join(''),
    'journal.txt',
  );
