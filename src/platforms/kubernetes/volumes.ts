import type { Context } from '../../diagnosis/context';
import { complaintOf, type Words } from '../../diagnosis/own-words';
import type { Wait } from '../../diagnosis/wait';
import { eventsOf } from '../../graph/events';
import type { Field } from '../../graph/field';
import type { Graph } from '../../graph/graph';
import type { Resource } from '../../graph/resource';
import { Node } from '../../model/kinds';
import { waitsOnDaemons } from './daemons';
import { isNotReady, waitOnSickNode } from './nodes';
import { waitsOnOperator } from './operators';
import { isTerminating, nodeOf, waitsOnPods } from './pods';

export const IS_ELSEWHERE = /Multi-Attach/;
export const LACKS_DRIVER = /registered CSI drivers|does not contain driver/;

export const attachmentsOf = (pod: Resource, graph: Graph): Resource[] =>
  graph
    .from(pod, 'claims')
    .flatMap((claim) => graph.from(claim, 'bound-to'))
    .flatMap((volume) => graph.into(volume, 'attaches'));

export const attachmentError = (attachment: Resource): Field =>
  attachment.at('status.attachError.message').or(attachment.at('status.detachError.message'));

/** A claim whose provisioner is down has no warning, only a normal event that names the provisioner. */
export function wordsOfClaim(claim: Resource, context: Context): Words | undefined {
  const asked = eventsOf(context.graph, claim).find(({ reason }) => reason === 'ExternalProvisioning');
  return (
    complaintOf(claim, context) ??
    (asked?.message.text ? { message: asked.message.text, proof: asked } : undefined)
  );
}

export function waitsOnProvisioner(claim: Resource, context: Context): Wait[] {
  const name =
    claim.annotation('volume.kubernetes.io/storage-provisioner').text ??
    /external provisioner ["']([^"']+)/.exec(wordsOfClaim(claim, context)?.message ?? '')?.[1];
  return waitsOnOperator(name, `is the provisioner ${name} that ${claim.phrase} waits for`, context);
}

/** What keeps a volume from a pod that says `message`: its driver on the node, its old pod or its old node. */
export function volumeWaits(pod: Resource, message: string, context: Context): Wait[] {
  const { graph } = context;
  const node = nodeOf(pod, graph);
  if (node && LACKS_DRIVER.test(message)) return waitsOnDaemons(node, /csi/, context);
  const attacher = /external-attacher of (\S+)/.exec(message)?.[1];
  if (attacher) return waitsOnOperator(attacher, `attaches the volumes of ${attacher}`, context);
  if (!IS_ELSEWHERE.test(message)) return [];
  const users = graph.from(pod, 'claims').flatMap((claim) => graph.into(claim, 'claims'));
  return [
    ...waitsOnPods(
      users.filter((user) => user !== pod && isTerminating(user)),
      context,
    ),
    ...attachmentsOf(pod, graph)
      .flatMap((attachment) => graph.get(Node, attachment.at('spec.nodeName').text) ?? [])
      .filter(isNotReady)
      .flatMap((old) => waitOnSickNode(old, context)),
  ];
}
