import { defineSignal } from '../../diagnosis/signals/signal';

/** Where a message ends, also once Ansible's JSON has put its lines on one. */
export const END = String.raw`(?=\s*(?:To see the stack trace|\[preflight\] If you know|\[(?:ERROR|WARNING) \w|Please fix the misalign|Can be bypassed if|k8s\.io/kubernetes/cmd|"(?:, "|\]|\})|$))`;

export const upgradeLine = defineSignal({
  literal: [
    '[upgrade/config]',
    '[upgrade/versions]',
    '[upgrade/staticpods]',
    '[upgrade] ',
    '[upgrade/health]',
    '[upgrade/prepull]',
    '[upgrade/apply]',
    '[upgrade/preflight]',
    'kubeadm upgrade',
    'kubeadm/app/cmd/upgrade.',
  ],
});

export const clusterVersion = defineSignal({
  literal: '[upgrade/versions] Cluster version',
  pattern: /Cluster version: (?<version>v[\w.+-]*\w)/,
});

export const kubeadmVersion = defineSignal({
  literal: '[upgrade/versions] kubeadm version',
  pattern: /\] kubeadm version: (?<version>v[\w.+-]*\w)/,
});

export const targetVersion = defineSignal({
  literal: ['You have chosen to', 'Static Pod-hosted control plane'],
  pattern:
    /(?:cluster version to|upgrade to version|control plane (?:instance )?to version) "(?<version>v[\w.+-]+)"/,
});

export const succeeded = defineSignal({
  literal: [
    'SUCCESS! Your cluster was upgraded',
    'SUCCESS! A control plane node of your cluster was upgraded',
    'configuration for this node was successfully up',
  ],
});

export const fatal = defineSignal({
  literal: [
    ...[
      'apply',
      'config',
      'health',
      'version',
      'versions',
      'postupgrade',
      'plan',
      'prepull',
      'preflight',
    ].map((step) => `${step}] FATAL`),
    '[upgrade] FATAL',
    'prepull] Failed prepull',
    'In order to upgrade, a ConfigMap',
    'namespace used for getting configuration',
    'error execution phase',
    'argument is invalid due to these',
    'unable to fetch the kubeadm-config ConfigMap',
  ],
  pattern: new RegExp(
    String.raw`(?:\[upgrade/?(?<step>\w*)\] (?:FATAL:?|(?=Failed prepull))|error execution phase (?<phase>[\w/-]+):|(?=the \S*version argument is invalid|unable to fetch the kubeadm-config|In order to upgrade, a ConfigMap|the ConfigMap "kubeadm-config" in))\s*(?<error>.*?)${END}`,
    'im',
  ),
});

/** One item of the list under 'The --version argument is invalid'. */
export const versionRefused = defineSignal({
  literal: [
    'Specified version to upgrade to',
    'There are kubelets in this cluster that are too old',
    'this version of kubeadm only supports',
    'can only be used to upgrade to',
  ],
  pattern: new RegExp(
    String.raw`(?<error>(?:Specified version to upgrade to|There are kubelets in this cluster|this version of kubeadm only supports|Kubeadm version \S+ can only be used).*?)${END}`,
    'im',
  ),
});

export const checkFailed = defineSignal({
  literal: [
    'Some fatal errors occurred',
    ...'CreateJob ControlPlaneNodesReady MasterNodesReady APIServerHealth StaticPodManifest ImagePull CoreDNS CRI] SystemVerification Kube File Dir Port Swap Num Mem] IsPriv External Container Service'
      .split(' ')
      .map((check) => `[ERROR ${check}`),
  ],
  pattern: new RegExp(String.raw`\[ERROR (?<check>[A-Z][\w.-]+)\]: (?<error>.*?)${END}`, 'm'),
});

export const rolledBack = defineSignal({
  literal: [
    'upgrade control plane. kubeadm has tried',
    'Failed to upgrade etcd',
    'when trying to upgrade the etcd cluster',
    'rolling back local etcd cluster',
    'static Pod hash for component',
  ],
  pattern: new RegExp(
    String.raw`(?<error>(?:couldn't upgrade control plane|Failed to upgrade etcd|fatal error (?:when trying to upgrade the|rolling back local) etcd|(?:failed to obtain )?static Pod hash for component).*?)${END}`,
    'm',
  ),
});

export const manifestReplaced = defineSignal({
  literal: ['Moved new manifest to', 'Moving new manifest to'],
  pattern: /Mov\w+ new manifest to "[^"]*\/(?<component>[\w-]+)\.yaml"(?!.*Mov\w+ new manifest)/s,
});

export const controlPlaneBegun = defineSignal({ literal: 'Upgrading your Static Pod-hosted' });

export const componentUpgraded = defineSignal({
  literal: 'upgraded successfully!',
  pattern: /\] Component /,
});

export const staticPodHash = defineSignal({
  literal: 'Static pod: ',
  pattern:
    /Static pod: (?<component>kube-apiserver|kube-controller-manager|kube-scheduler|etcd)-(?<node>[\w.-]+) hash/,
});

/** What kubeadm prints under any error: a hint or, when verbose, the stack. */
export const stackHint = defineSignal({
  literal: ['To see the stack trace of this error', 'kubeadm/app/cmd/upgrade.'],
});

export const prepulling = defineSignal({ literal: 'Pods for label selector k8s-app=upgrade-prepull' });

export const preflightWarning = defineSignal({
  literal: [
    '[WARNING CoreDNS',
    '[WARNING SystemVerification]',
    '[WARNING Service-',
    'The recommended value for',
    'detected that the sandbox image',
  ],
});

export const KUBEADM_SIGNALS = [
  upgradeLine,
  clusterVersion,
  kubeadmVersion,
  targetVersion,
  succeeded,
  fatal,
  versionRefused,
  checkFailed,
  rolledBack,
  manifestReplaced,
  controlPlaneBegun,
  componentUpgraded,
  staticPodHash,
  stackHint,
  prepulling,
  preflightWarning,
];
