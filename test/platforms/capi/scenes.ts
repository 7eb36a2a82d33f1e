import { ago, object } from '../../../sample-bundles/kubernetes-objects';
import { KubeadmControlPlane, Machine } from '../../../src/platforms/capi/kinds';

export const [OLD, NEW] = ['v1.29.4', 'v1.30.1'];
const labels = { 'cluster.x-k8s.io/cluster-name': 'blue', 'cluster.x-k8s.io/control-plane': '' };
export const controlPlane = (version = NEW, conditions = []) =>
  object(KubeadmControlPlane, 'fleet/blue-cp', {
    metadata: { labels },
    spec: { version },
    status: { version: OLD, conditions },
  });
export const machine = (name, version, { minutes = 9000, metadata = {}, ...status } = {}) =>
  object(Machine, `fleet/${name}`, {
    metadata: { labels, creationTimestamp: ago(minutes), ...metadata },
    spec: { clusterName: 'blue', version },
    status: { phase: 'Running', nodeRef: { name }, ...status },
  });
export const old = machine('blue-a', OLD);
export const joining = (minutes, conditions, more = {}) =>
  machine('blue-b', NEW, { minutes, phase: 'Provisioning', nodeRef: undefined, conditions, ...more });
