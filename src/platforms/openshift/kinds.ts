import { kindIn } from '../../model/kinds';

const operator = kindIn('operator.openshift.io');

export const ImageDigestMirrorSet = kindIn('config.openshift.io')('ImageDigestMirrorSet');
export const ImageContentSourcePolicy = operator('ImageContentSourcePolicy');
export const MachineConfigNode = kindIn('machineconfiguration.openshift.io')('MachineConfigNode');
export const KubeletConfig = kindIn('machineconfiguration.openshift.io')('KubeletConfig');
export const ClusterServiceVersion = kindIn('operators.coreos.com')('ClusterServiceVersion');
export const InstallPlan = kindIn('operators.coreos.com')('InstallPlan');
export const Subscription = kindIn('operators.coreos.com')('Subscription');

export const VERSION_NAMESPACE = 'openshift-cluster-version';
export const VERSION_OPERATOR = 'cluster-version-operator';
export const MACHINE_CONFIG_NAMESPACE = 'openshift-machine-config-operator';

/** The resource named `cluster` that configures an operator and holds its unmerged conditions. */
export const OPERATOR_RESOURCES = new Map(
  Object.entries({
    etcd: 'Etcd',
    'kube-apiserver': 'KubeAPIServer',
    'kube-controller-manager': 'KubeControllerManager',
    'kube-scheduler': 'KubeScheduler',
    'openshift-apiserver': 'OpenShiftAPIServer',
    'openshift-controller-manager': 'OpenShiftControllerManager',
    authentication: 'Authentication',
    console: 'Console',
    network: 'Network',
    storage: 'Storage',
  }).map(([name, kind]) => [name, operator(kind)]),
);

/** The operators that run static pods on the masters, and where and how those pods are named. */
export const STATIC_POD_OPERATORS = [
  'etcd',
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
].map((name) => ({
  name,
  namespace: `openshift-${name}`,
  operand: name === 'kube-scheduler' ? `openshift-${name}` : name,
}));
