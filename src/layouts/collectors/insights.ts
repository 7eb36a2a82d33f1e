import { textAt } from '../../model/json';
import {
  Event,
  kindIn,
  Node,
  PersistentVolume,
  Pod,
  PodDisruptionBudget,
  StorageClass,
  CertificateSigningRequest,
  CustomResourceDefinition,
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
} from '../../model/kinds';
import { type Kind, kindKey } from '../../model/ref';
import {
  ClusterOperator,
  ClusterVersion,
  FeatureGate,
  Infrastructure,
  MachineConfig,
  MachineConfigPool,
  SecurityContextConstraints,
} from '../../model/openshift-kinds';
import { ignored, type Layout, log, resources } from '../layout';
import { kindsSeen } from '../objects';
import type { Root } from '../root';
import { timeInName } from '../times';
import type { CollectorError } from '../types';

const config = kindIn('config.openshift.io');

/** About half the objects of an archive have no type. */
const KINDS: Record<string, Kind> = {
  'config/version': ClusterVersion,
  'config/clusteroperator/*': ClusterOperator,
  'config/node/*': Node,
  'config/pod/*/*|conditional/namespaces/*/pods/*/*': Pod,
  'config/pdbs/**': PodDisruptionBudget,
  'config/persistentvolumes/*': PersistentVolume,
  'config/storage/storageclasses/*': StorageClass,
  'config/certificatesigningrequests/*': CertificateSigningRequest,
  'config/crd/*': CustomResourceDefinition,
  'config/mutatingwebhookconfigurations/*': MutatingWebhookConfiguration,
  'config/validatingwebhookconfigurations/*': ValidatingWebhookConfiguration,
  'config/machineconfigpools/*': MachineConfigPool,
  'config/machineconfigs/*': MachineConfig,
  'config/securitycontextconstraint/*': SecurityContextConstraints,
  'config/clusterrolebinding/*': kindIn('rbac.authorization.k8s.io')('ClusterRoleBinding'),
  'config/apiserver': config('APIServer'),
  'config/authentication': config('Authentication'),
  'config/featuregate': FeatureGate,
  'config/image': config('Image'),
  'config/infrastructure': Infrastructure,
  'config/ingress': config('Ingress'),
  'config/network': config('Network'),
  'config/oauth': config('OAuth'),
  'config/proxy': config('Proxy'),
  'config/schedulers/*': config('Scheduler'),
};

function gathererErrors(root: Root): CollectorError[] {
  const file = root.files.get('insights-operator/gathers.json');
  const [gathers] = file?.objects ?? [];
  const reports = gathers?.value.status_reports;
  if (!file || !Array.isArray(reports)) return [];
  return reports.flatMap((report, index) => {
    const error = textAt(report, 'errors', 0);
    const line = gathers?.locate?.(['status_reports', index, 'errors'])?.line ?? 1;
    return error ? [{ file: file.info.id, line, message: `${textAt(report, 'name')}: ${error}` }] : [];
  });
}

/** The archive of the Insights operator. */
export const insights: Layout = {
  id: 'insights',
  marker: 'config/id|insights-operator/gathers.json',
  confirm: (root) => root.has('config/version.json|config/clusteroperator/**|insights-operator/gathers.json'),
  keeps: '**',
  routes: [
    ...Object.entries(KINDS).map(([pattern, kind]) => resources(`(${pattern}).json`, () => ({ kind }))),
    resources('events/{namespace}.json', ({ namespace }) => ({ kind: Event, namePrefix: namespace })),
    log('config/pod/{namespace}/logs/{pod}/{container}_(current|(?<previous>previous)).log'),
    log('config/pod/{namespace}/logs/{pod}/*.log'),
    log('conditional/namespaces/{namespace}/pods/{pod}/containers/{container}/logs(?<previous>-previous)?/*'),
    log('config/node/logs/{node}.log'),
    ignored(
      'config/(id|metrics|dvo_metrics|silenced_alerts.json)',
      '(insights-operator|aggregated|config/configmaps|config/secrets)/**',
    ),
  ],
  async facts(root, sightings) {
    const gatheredInFull = kindsSeen([ClusterVersion, ClusterOperator, Node, MachineConfigPool], sightings);
    return {
      capturedAt: timeInName(/insights-([\d-]{17})[^/]*\/$/.exec(root.path)?.[1]),
      collectorErrors: gathererErrors(root),
      isListed: (kind) => gatheredInFull.includes(kindKey(kind)),
    };
  },
};
