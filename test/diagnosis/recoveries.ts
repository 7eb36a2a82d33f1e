const run = (command, ...output) => [`ops@jump:~$ ${command}`, ...output].join('\n');
const journal = (unit, ...lines) => lines.map((line) => `oak-2 ${unit}: ${line}`).join('\n');
const systemd = (...lines) => journal('systemd[1]', ...lines);
const kubelet = (...lines) => journal('kubelet[812]', ...lines);

/** Gives the lines of a journal their stamps, ten seconds apart. */
export function stamped(text) {
  let seconds = 0;
  return text.replace(
    /^oak-2 (?=\w+\[)/gm,
    (host) => `Mar 04 ${new Date((seconds += 10) * 1000).toISOString().slice(11, 19)} ${host}`,
  );
}

const WEBHOOK =
  'Internal error occurred: failed calling webhook "gate.example.com": failed to call webhook: Post "https://gate.policy.svc:443/check": no endpoints available for service "gate"';
const EXPIRED =
  'x509: certificate has expired or is not yet valid: current time 2026-03-04T10:00:00Z is after 2026-03-01T08:00:00Z';
const REFUSALS = {
  'a dead webhook': WEBHOOK,
  'a denial': 'admission webhook "gate.example.com" denied the request: label team is required',
  'a quota':
    'pods "till-0" is forbidden: exceeded quota: small, requested: pods=1, used: pods=4, limited: pods=4',
  'a limit range': 'pods "till-0" is forbidden: maximum cpu usage per Container is 1, but limit is 2',
  'a terminating namespace':
    'secrets "till" is forbidden: unable to create new content in namespace shop because it is being terminated',
  'a removed API':
    'resource mapping not found for name: "till": no matches for kind "CronJob" in version "batch/v1beta1"',
  'a conversion':
    'conversion webhook for shop.example.com/v1, Kind=Till failed: Post "https://conv.shop.svc:443/convert": EOF',
  discovery:
    'unable to retrieve the complete list of server APIs: metrics.k8s.io/v1beta1: the server is currently unable to handle the request',
  'an expired certificate': EXPIRED,
};

const UPGRADED = 'Release "till" has been upgraded. Happy Helming!';
const SUCCESS = '[upgrade/successful] SUCCESS! Your cluster was upgraded to "v1.30.4". Enjoy!';
const KUBEADM = {
  'an old binary':
    '[upgrade/version] FATAL: the --version argument is invalid due to these errors:\n\t- Specified version to upgrade to "v1.30.4" is higher than the kubeadm version "v1.30.1". Upgrade kubeadm first',
  'an expired certificate': `[upgrade/config] FATAL: failed to get config map: Get "https://10.0.0.1:6443/api": ${EXPIRED}`,
  'a webhook': `[upgrade/postupgrade] FATAL post-upgrade error: unable to update deployment: ${WEBHOOK}`,
  'a pull':
    '[preflight] Some fatal errors occurred:\n\t[ERROR ImagePull]: failed to pull image registry.example.com/etcd:3.5: no space left on device',
};

const EVICTING = 'error when evicting pods/"till-0" -n "shop"';
const DRAINS = {
  'a budget': `${EVICTING} (will retry after 5s): Cannot evict pod as it would violate the pod's disruption budget.`,
  'two budgets': `${EVICTING}: This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.`,
  'a webhook': `${EVICTING}: ${WEBHOOK}`,
  'a denial': `${EVICTING} (will retry after 5s): ${REFUSALS['a denial']}`,
  'a slow pod':
    'error when waiting for pod "till-0" in namespace "shop" to terminate: context deadline exceeded',
  'local storage':
    'error: unable to drain node "oak-2" due to error: cannot delete Pods with local storage (use --delete-emptydir-data to override): shop/till-0',
};

const KUBELET_UP = kubelet('I0304 kubelet.go:2337] "Starting kubelet main sync loop"');
const NODE_READY = kubelet(
  'I0304 kubelet_node_status.go:497] "Fast updating node status as it just became ready"',
);
const POD_STARTED = (pod) =>
  kubelet(`I0304 pod_startup_latency_tracker.go:104] "Observed pod startup duration" pod="${pod}"`);
const fatal = (error) => kubelet(`E0304 run.go:74] "command failed" err="${error}"`);
const syncFailed = (error, pod) =>
  kubelet(`E0304 pod_workers.go:1298] "Error syncing pod, skipping" err="${error}" pod="${pod}"`);
const status = (active) =>
  run(
    'systemctl status kubelet',
    '● kubelet.service - kubelet: The Kubernetes Node Agent',
    `     Active: ${active}`,
  );
const pods = (pod, state = '1/1     Running') =>
  run(
    `kubectl get pods -n ${pod.split('/')[0]}`,
    'NAME                   READY   STATUS    RESTARTS   AGE',
    `${pod.split('/')[1].padEnd(23)}${state}   0          9m`,
  );
const NODES = run(
  'kubectl get nodes',
  'NAME    STATUS   ROLES    AGE   VERSION',
  'oak-2   Ready    <none>   90d   v1.30.4',
);

const HOSTS = {
  swap: fatal('failed to run Kubelet: running with swap on is not supported, please disable swap'),
  'a flag': fatal('failed to parse kubelet flag: unknown flag: --network-plugin'),
  'no runtime': fatal('failed to run Kubelet: validate service connection: no such file or directory'),
  'a failed unit': systemd("kubelet.service: Failed with result 'exit-code'."),
  'an expired client certificate': kubelet(
    'E0304 bootstrap.go:266] part of the existing bootstrap client certificate in /etc/kubernetes/kubelet.conf is expired: 2026-03-01',
  ),
};
const PULL = syncFailed('Back-off pulling image \\"registry.example.com/till:2\\"', 'shop/till-0');
const NO_NETWORK = kubelet(
  'E0304 kubelet.go:2900] "Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady"',
);
const backOff = (container, namespace, pod) =>
  syncFailed(
    `CrashLoopBackOff: back-off 20s restarting failed container=${container} pod=${pod}_${namespace}(1f)`,
    `${namespace}/${pod}`,
  );
const probedReady = (pod) =>
  kubelet(`I0304 kubelet.go:2533] "SyncLoop (probe)" probe="readiness" status="ready" pod="${pod}"`);

const DEPLOYED = run(
  'helm status till',
  'NAME: till',
  'LAST DEPLOYED: Wed Mar  4 10:20:00 2026',
  'NAMESPACE: shop',
  'STATUS: deployed',
  'REVISION: 1',
);

const each = (errors, what, pair) =>
  Object.entries(errors).map(([name, error]) => [`${what}: ${name}`, ...pair(error)]);

/** A name, a paste that shows a fault, and what follows it once the fault is gone. */
export const RECOVERIES = [
  ...each(REFUSALS, 'helm run again', (error) => [
    run('helm upgrade till ./till -n shop', `Error: UPGRADE FAILED: ${error}`),
    run('helm upgrade till ./till -n shop --wait', UPGRADED),
  ]),
  ...each(REFUSALS, 'helm in a pipeline', (error) => [`Error: UPGRADE FAILED: ${error}`, UPGRADED]),
  ...each(REFUSALS, 'apply run again', (error) => [
    run('kubectl apply -f till.yaml', `Error from server: error when creating "till.yaml": ${error}`),
    run('kubectl apply -f till.yaml', 'statefulset.apps/till configured'),
  ]),
  ...each(KUBEADM, 'kubeadm run again', (error) => [
    run('sudo kubeadm upgrade apply v1.30.4', error),
    run('sudo kubeadm upgrade apply v1.30.4 -y', SUCCESS),
  ]),
  ...each(KUBEADM, 'kubeadm in a pipeline', (error) => [error, SUCCESS]),
  ...each(DRAINS, 'drain run again', (error) => [
    run('kubectl drain oak-2 --ignore-daemonsets', 'node/oak-2 cordoned', error),
    run('kubectl drain oak-2 --ignore-daemonsets --force', 'pod/till-0 evicted', 'node/oak-2 drained'),
  ]),
  ...each(DRAINS, 'drain goes on', (error) => [error, 'pod/till-0 evicted\nnode/oak-2 drained']),
  ...each(HOSTS, 'kubelet starts', (error) => [error, KUBELET_UP]),
  ...each(HOSTS, 'node is listed as ready', (error) => [run('journalctl -u kubelet', error), NODES]),
  [
    'the unit runs',
    status('activating (auto-restart) (Result: exit-code) since Wed 2026-03-04 10:00:00 UTC; 4s ago'),
    status('active (running) since Wed 2026-03-04 10:05:00 UTC; 6min ago'),
  ],
  [
    'the runtime starts',
    systemd("containerd.service: Failed with result 'exit-code'."),
    journal('containerd[700]', 'level=info msg="containerd successfully booted in 0.05s"'),
  ],
  [
    'another package version',
    run('apt-get install kubeadm=1.30.4-00', "E: Version '1.30.4-00' for 'kubeadm' was not found"),
    run('apt-get install kubeadm=1.30.4-1.1', 'Setting up kubeadm (1.30.4-1.1) ...'),
  ],
  [
    'a drain that only warned',
    run('kubectl drain oak-2', `error: ${REFUSALS.discovery}`),
    'node/oak-2 drained',
  ],
  [
    'the plan passes',
    run('kubeadm upgrade plan', KUBEADM['an expired certificate']),
    run('kubeadm upgrade plan', 'You can now apply the upgrade by executing the following command:'),
  ],
  [
    'the installation succeeds',
    run('helm install till ./till', `Error: INSTALLATION FAILED: ${WEBHOOK}`),
    DEPLOYED,
  ],
  ['the network comes up', NO_NETWORK, NODE_READY],
  ['the network came up', run('journalctl -u kubelet', NO_NETWORK), NODES],
  [
    'the runtime answers',
    kubelet(
      'E0304 kubelet.go:2361] "Skipping pod synchronization" err="PLEG is not healthy: pleg was last seen active 3m5s ago"',
    ),
    NODE_READY,
  ],
  [
    'the node registers',
    kubelet(
      'E0304 kubelet_node_status.go:96] "Unable to register node with API server" err="EOF" node="oak-2"',
    ),
    kubelet('I0304 kubelet_node_status.go:76] "Successfully registered node" node="oak-2"'),
  ],
  ['the image is pulled', PULL, POD_STARTED('shop/till-0')],
  ['the image was pulled', run('journalctl -u kubelet', PULL), pods('shop/till-0')],
  [
    'the volume is mounted',
    kubelet(
      'E0304 nestedpendingoperations.go:348] Error: MountVolume.MountDevice failed for volume "pvc-12" : rpc error: code = Internal desc = busy',
    ),
    kubelet('I0304 operation_generator.go:664] "MountVolume.MountDevice succeeded for volume \\"pvc-12\\""'),
  ],
  [
    'the pod is placed',
    'I0304 10:00:00.000000 1 schedule_one.go:1040] "Unable to schedule pod; no fit; waiting" pod="shop/till-0" err="0/3 nodes are available: 3 Insufficient cpu."',
    'I0304 10:02:00.000000 1 schedule_one.go:304] "Successfully bound pod to node" pod="shop/till-0" node="oak-4"',
  ],
  ['the container stays up', backOff('till', 'shop', 'till-0'), probedReady('shop/till-0')],
  [
    'the API server stays up',
    backOff('kube-apiserver', 'kube-system', 'kube-apiserver-oak-2'),
    probedReady('kube-system/kube-apiserver-oak-2'),
  ],
  [
    'the package is found',
    run('apt-get install -y kubeadm=1.30.4-1.1', "E: Version '1.30.4-1.1' for 'kubeadm' was not found"),
    run('apt-get install -y kubeadm=1.30.4-1.1', 'Setting up kubeadm (1.30.4-1.1) ...'),
  ],
  [
    'the node joins',
    run(
      'kubeadm join 10.0.0.1:6443 --token abc',
      "error execution phase preflight: couldn't validate the identity of the API Server: could not find a JWS signature in the cluster-info ConfigMap for token ID",
    ),
    run('kubeadm join 10.0.0.1:6443 --token def', 'This node has joined the cluster:'),
  ],
  [
    'the server answers again',
    run('kubectl get nodes', `Unable to connect to the server: ${EXPIRED}`),
    NODES,
  ],
  [
    'the rollout finishes',
    run(
      'kubectl rollout status deploy/till -n shop',
      'Waiting for deployment "till" rollout to finish: 1 out of 2 new replicas have been updated...',
      'error: timed out waiting for the condition',
    ),
    run('kubectl rollout status deploy/till -n shop', 'deployment "till" successfully rolled out'),
  ],
];

const QUOTA = run('helm upgrade till ./till -n shop', `Error: UPGRADE FAILED: ${REFUSALS['a quota']}`);
const APPLY = run('kubectl apply -f till.yaml', `Error from server: ${WEBHOOK}`);

/** What follows the fault only looks like its end. */
export const NO_RECOVERIES = [
  ['another release', QUOTA, run('helm upgrade till-db ./db -n shop', UPGRADED.replace('till', 'till-db'))],
  ['the old revision is still deployed', QUOTA, DEPLOYED],
  [
    'another node',
    run('kubectl drain oak-2', DRAINS['a budget']),
    run('kubectl drain oak-3', 'node/oak-3 drained'),
  ],
  ['another file', APPLY, run('kubectl apply -f db.yaml', 'service/db configured')],
  [
    'a dry run',
    APPLY,
    run('kubectl apply -f till.yaml --dry-run=client', 'service/till configured (dry run)'),
  ],
  ['a run that prints nothing yet', APPLY, run('kubectl apply -f till.yaml')],
  [
    'a run that fails in part',
    APPLY,
    run('kubectl apply -f till.yaml', 'service/till unchanged', `Error from server: ${WEBHOOK}`),
  ],
  ['a kubelet that exits again', HOSTS.swap, `${KUBELET_UP}\n${HOSTS.swap}`],
  ['a unit that systemd only starts again', HOSTS['a failed unit'], systemd('Started kubelet.service.')],
  ['another pod', PULL, POD_STARTED('shop/till-01')],
  ['a kubelet that starts without a network', NO_NETWORK, KUBELET_UP],
  ['a node that was ready before', NODES, run('journalctl -u kubelet', HOSTS.swap)],
];
