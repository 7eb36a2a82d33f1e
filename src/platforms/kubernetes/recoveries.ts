import type { Context } from '../../diagnosis/context';
import { isSaidLater, isShownBelow, type Recovery } from '../../diagnosis/recovery';
import { type Hit, isAfter } from '../../diagnosis/signals/signal';
import { Node } from '../../model/kinds';
import { endsWell } from './drain';
import { isReady } from './pods';
import { hostRecovered } from './signals';

/** A unit that keeps failing runs for a few seconds each time. */
const UNIT_RUNS = /Active: active \(running\)(?!.*; (?:\d+m|\d)s ago)/;

/** Its host says one of these things later, or a table further down has the node as Ready. */
const hostSays =
  (words: RegExp): Recovery['isShown'] =>
  (hit: Hit, { graph, signals }: Context) => {
    const node = graph.get(Node, hit.node);
    return (
      (node !== undefined && isReady(node) && isShownBelow(hit, node)) ||
      signals
        .all(hostRecovered)
        .some((later) => later.node === hit.node && isAfter(later, hit) && words.test(later.text))
    );
  };

const saidOf =
  (capture: string, words: RegExp): Recovery['isShown'] =>
  (hit, context) =>
    isSaidLater(hit, context, words, hit.captures[capture] ?? '');

export const recoveries: Recovery[] = [
  {
    from: /Active: (?:failed|activating)/,
    isShown: (hit, context) =>
      context.graph.input.logs.some(
        (log) =>
          log.file === hit.log?.file &&
          log.unit === hit.log.unit &&
          log.firstLine > hit.log.lastLine &&
          context.tail(log).some(({ text }) => UNIT_RUNS.test(text)),
      ),
  },
  { from: /^.* drain |when evicting pod/, isShown: endsWell },
  {
    from: /kubelet\.service: |Kubernetes Kubelet|\b(?:run|parse|load|validate) kubelet|start ContainerManager|bootstrap client cert/i,
    isShown: hostSays(/sync loop|became ready/),
  },
  {
    from: /containerd\.service: |containerd\[\d+\]: .*level=fatal/,
    isShown: hostSays(/booted|became ready/),
  },
  {
    from: /runtime network not ready|PLEG is not healthy|runtime is down/i,
    isShown: hostSays(/became ready/),
  },
  {
    from: /pull(?:ing)? image/,
    isShown: saidOf('pod', /Observed pod startup duration" pod="[\w-]+\/([\w.-]+)/),
  },
  { from: /restarting failed container/, isShown: saidOf('pod', /status="ready" pod="[\w-]+\/([\w.-]+)/) },
  { from: /nodes are available/, isShown: saidOf('pod', /bound pod to node" pod="[\w-]+\/([\w.-]+)/) },
  {
    from: /failed for volume|Multi-Attach/,
    isShown: saidOf('volume', /\.(?:Attach|MountDevice|SetUp) succeeded for volume \\?"([\w.-]+)/),
  },
  {
    from: /kubectl.*\nUnable to connect to the server/,
    isShown: (hit, { graph }) => graph.all(Node).some((node) => isShownBelow(hit, node)),
  },
];
