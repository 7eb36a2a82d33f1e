import { defineSignal, type Signal } from '../../../diagnosis/signals/signal';
import { APIService } from '../../../model/kinds';
import { refTo } from '../../../model/ref';
import { vsphereCheckFailed } from './version';

// What cluster operators say, and what is said about them.

export const operatorNamed = defineSignal({
  literal: [
    'cluster operator',
    'minutes for these operators',
    'waiting up to 40 minutes on',
    'complete), waiting on',
    'operator is degraded because',
    'operator may be down or',
  ],
  pattern:
    /(?:cluster operators?|\bThe(?= \S+ operator (?:is degraded because|may be down))) (?<names>[a-z][\w-]*(?:, [a-z][\w-]*){0,40}) (?:operator )?(?<state>may be down|(?:is|are) (?:degraded|not available|unavailable|reporting a failure|still updating|updating versions)|has not yet|has been degraded|has not been available|(?:Degraded is True|Available is False) with)|(?<late>minutes for these operators:|waiting up to 40 minutes on|complete\), waiting on) (?<awaited>[a-z][\w-]*(?:, [a-z][\w-]*){0,40})/i,
});

/** One line of a merged condition, which starts with the name of the controller that wrote it. Available has words when true as well. */
const controllerError = defineSignal({
  literal: [
    'Degraded: ',
    'ControllerAvailable: ',
    'APIServicesAvailable: ',
    'DeploymentAvailable: ',
    'RouteHealthAvailable: ',
    'WellKnownAvailable: ',
    'StaticPodsAvailable: ',
    'EtcdMembersAvailable: ',
  ],
  pattern:
    /(?<![\w/])(?:(?!ClusterOperators?Degraded)(?<controller>[A-Z]\w{2,80}Degraded): (?!All |No unhealthy|\d+ members are available|True|False)\S|(?<absent>\w{1,80}Controller|APIServices|APIServerDeployment|RouteHealth|WellKnown|StaticPods|EtcdMembers)Available: .{0,300}?(?:\b(?:[Nn]ot|no|(?<=: )0|[Ff]ailed|error|Get|unable|unexpected|returned|unhealthy|[Ww]aiting)\b|NotReady))/,
});

/** The same for work in hand. A static pod's revisions are left out, since every update reports them for long. */
export const controllerProgress = defineSignal({
  literal: ['Progressing: ', 'reports Progressing=True', '(awaiting '],
  pattern:
    /(?<![\w/])(?<controller>[A-Z]\w{2,80}(?:Controller|Deployment|Daemon|Refresh|CR))Progressing: (?!All |True|False)\S|Progressing: (?:deployment|daemonset)\/|^\s*(?:[Mm]essage: +['"]?)?Progressing: [a-z].{0,200}?(?:does not exist|not found|is missing)|(?<dns>DNS) "default" reports Progressing=True|(?<network>"\/?openshift-[\w/-]+" is not available \(awaiting)/,
});

export const poolsAwaited = defineSignal({
  literal: [
    'syncRequiredMachineConfigPools',
    'has not progressed to latest configuration',
    'waitForDaemonsetRollout',
    'waitForControllerConfigToBeCompleted',
  ],
  pattern:
    /syncRequiredMachineConfigPools|has not progressed to latest configuration|waitForDaemonsetRollout|waitForControllerConfigToBeCompleted/,
});

export const rolloutHung = defineSignal({
  literal: 'rollout is not making progress',
  pattern: /(?<kind>DaemonSet|Deployment|StatefulSet) "\/?(?<workload>[^"]+)" rollout is not making progress/,
});

export const canaryFailing = defineSignal({
  literal: ['CanaryChecksRepetitiveFailures', 'Canary route checks for', 'SyncLoadBalancerFailed'],
  pattern:
    /CanaryChecksRepetitiveFailures|Canary route checks for .{0,60} are failing|LoadBalancerReady=False \((?<balancer>SyncLoadBalancerFailed)/,
});

export const routeUnreachable = defineSignal({
  literal: [
    'failed to GET route',
    'route not yet available',
    'OAuthServerRouteEndpointAccessibleController',
    'failed to GET oauth route',
  ],
  pattern:
    /failed to GET (?:oauth )?route|route not yet available|OAuthServerRouteEndpointAccessibleController\w+: (?:Get )?"?https|RouteHealth_(?:FailedGet|StatusError)/,
});

const routersUnscheduled = defineSignal({
  literal: ['Some pods are not scheduled', 'ingress controller reports'],
  pattern:
    /Some pods are not scheduled|"default" ingress controller reports (?:Degraded=True|Available=False)/,
});

export const staticPodFailed = defineSignal({
  literal: [
    'failing on revision',
    'static pod lifecycle failure',
    'missing required resources',
    'was rolled back to revision',
    'StaticPodsDegraded: ',
  ],
  pattern:
    /(?<installer>nodes? (?:are|is) failing on revision|InstallerPod(?:Pending|ContainerWaiting|Networking)Degraded: )|(?<absent>static pod lifecycle failure)|(?<resources>missing required resources)|(?<fallback>was rolled back to revision)|StaticPodsDegraded: .{0,200}?container[= ]"(?<container>[\w-]+)" is (?:waiting|terminated)/,
});

export const registryWithoutStorage = defineSignal({
  literal: ['StorageNotConfigured', 'storage backend not configured', 'unable to sync storage configuration'],
  pattern:
    /(?<unset>StorageNotConfigured|storage backend not configured)|unable to sync storage configuration/,
});

export const monitoringConfigInvalid = defineSignal({
  literal: [
    'Monitoring ConfigMap could not be parsed',
    'failed to parse data at key',
    'UserWorkloadInvalidConfiguration',
    'monitoring-config',
  ],
  pattern:
    /Monitoring ConfigMap could not be parsed|failed to parse data at key "config.yaml"|monitoring-config"? (?:ConfigMap )?(?:is invalid|could not be parsed)|^(?:UserWorkload)?InvalidConfiguration$/,
});

export const credentialsFailing = defineSignal({
  literal: 'credentials requests are failing to sync',
  pattern: /credentials requests are failing to sync|^CredentialsFailing$/,
});

const etcdMemberUnhealthy = defineSignal({
  literal: ['members are available, ', 'is not fault tolerant', 'CheckSafeToScaleCluster'],
  pattern: /\d of \d members are available, |is not fault tolerant|CheckSafeToScaleCluster (?:found )?\d/,
});

/** What every client of the platform's own aggregated APIs logs while their server is out of reach. */
export const ownApiRefused = defineSignal({
  literal: 'currently unable to handle the request (',
  pattern: /unable to handle the request \(\w+ \w+\.(?<group>\w+\.openshift\.io)/,
  about: ({ group }) => refTo(APIService, `v1.${group}`),
  role: 'fault',
});

const ownResourceInvalid = defineSignal({
  literal: '.operator.openshift.io ',
  pattern: /\.operator\.openshift\.io "cluster" is invalid: /,
});

const OWN_WORDS: [literal: string, operator: string][] = [
  ['Error while updating operator configuration', 'network'],
  ['Failed to rollout the stack', 'monitoring'],
  ['waiting for DaemonSetRollout of', 'monitoring'],
  ['waiting for DeploymentRollout of', 'monitoring'],
  ['Samples installation in error', 'openshift-samples'],
  ['Failed when progressing towards operator', 'machine-api'],
  ['DNS default is degraded', 'dns'],
  ['Unable to apply resources', 'image-registry'],
  ['Cluster not available for', 'machine-config'],
  ['monitoring stack failed and is degraded', 'monitoring'],
  ['UpdatingPrometheus: ', 'monitoring'],
  ['Not applying unsafe configuration change', 'network'],
  ['Failed to resync 4.', 'machine-config'],
  ['Profiles failed to be applied', 'node-tuning'],
  ['packageserver observed in phase Failed', 'operator-lifecycle-manager-packageserver'],
];

/** The operator that alone would say each. */
export const speakers = new Map<Signal, string>([
  [poolsAwaited, 'machine-config'],
  [rolloutHung, 'network'],
  ...OWN_WORDS.map(([literal, operator]): [Signal, string] => [
    defineSignal({ literal, pattern: new RegExp(literal, 'i') }),
    operator,
  ]),
  [canaryFailing, 'ingress'],
  [routersUnscheduled, 'ingress'],
  [registryWithoutStorage, 'image-registry'],
  [monitoringConfigInvalid, 'monitoring'],
  [credentialsFailing, 'cloud-credential'],
  [vsphereCheckFailed, 'storage'],
  [etcdMemberUnhealthy, 'etcd'],
]);

export const operatorErrorSignals = [
  ...speakers.keys(),
  controllerError,
  ownResourceInvalid,
  routeUnreachable,
  staticPodFailed,
];

export const operatorSignals = [...operatorErrorSignals, controllerProgress, operatorNamed, ownApiRefused];
