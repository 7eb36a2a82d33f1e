import type { Context } from '../../diagnosis/context';
import type { Wait } from '../../diagnosis/wait';
import type { Resource } from '../../graph/resource';
import { DaemonSet, Pod } from '../../model/kinds';
import { failingContainer, staysOnNode, waitsOnPods } from './pods';
import { waitOnMissingPods } from './replicas';
import { readyPods } from './workloads';

export const NETWORK_DAEMON =
  /^(?:calico-node|cilium(?!-operator)|kube-flannel|(?:rke2-)?canal|weave-net|aws-node(?!-termination)|azure-cns|ovnkube-node|sdn|multus|antrea-agent|kube-router|kindnet|kube-ovn-cni|anetd)(?:-|$)|(?:^|-)cni(?:-|$)/;

/** A node's own pods of this name that are in trouble or, if it has none, the DaemonSet that fails to create one. */
export function waitsOnDaemons(node: Resource, name: RegExp, context: Context): Wait[] {
  const { graph } = context;
  const named = graph.into(node, 'runs-on').filter((pod) => name.test(pod.name));
  // A table does not always show whose a pod is.
  const pods = named.filter((pod) => !pod.isWhole || staysOnNode(pod, graph));
  if (pods.length > 0) return waitsOnPods(pods, context);
  return graph
    .all(DaemonSet)
    .filter((set) => name.test(set.name))
    .flatMap((on): Wait[] => {
      const why = `${on.title} has no pod on ${node.phrase}.`;
      const [short] = waitOnMissingPods(on, context);
      if (short) return [{ ...short, why }];
      // It asks for no more, so its selector or tolerations leave the node out.
      const isLeftOut = node.isWhole && graph.isListed(Pod, on.namespace) && readyPods(on) > 0;
      const evidence = [on.at('spec.template.spec.nodeSelector'), on.at('status.desiredNumberScheduled')];
      return isLeftOut ? [{ on, until: 'placement', why, evidence, isGuess: true }] : [];
    });
}

/** Without a network only a node's daemons run at all, so under any name one that fails may be the plug-in. */
export function waitsOnNetwork(node: Resource, context: Context): Wait[] {
  const known = waitsOnDaemons(node, NETWORK_DAEMON, context);
  const pods = context.graph.into(node, 'runs-on');
  if (known.length > 0 || pods.some(({ name }) => NETWORK_DAEMON.test(name) && !/^multus/.test(name)))
    return known;
  const failing = pods.filter((pod) => staysOnNode(pod, context.graph) && failingContainer(pod));
  return waitsOnPods(failing, context).map((wait) => ({ ...wait, isGuess: true }));
}
