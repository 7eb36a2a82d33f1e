import type { Context, LogLine } from '../../diagnosis/context';
import { once } from '../../diagnosis/once';
import type { Wait } from '../../diagnosis/wait';
import type { Resource } from '../../graph/resource';
import { Deployment, Pod, Service, StatefulSet } from '../../model/kinds';
import { refTo } from '../../model/ref';
import { waitsOnApiServer, waitsOnEtcd } from './control-plane';
import { waitsOnDaemons } from './daemons';
import { nodeOf, waitsOnPods } from './pods';
import { backendOf } from './services';
import { waitOnSkewed } from './versions';

// A program that fails because it cannot reach another is not the cause, if the input shows the other to be down.

const UNREACHABLE =
  /connect|dial tcp|no such host|no route to host|time(?:d )?out|waiting for|unreachable|unavailable|resolve|ENOTFOUND|UnknownHost|leader ?election lost/i;
const NO_DNS = /:53: (?!no such host)|failure in name resolution|EAI_AGAIN/;
/** The API's Service has the first address of the service network. */
const API_SERVICE = /\b\d+\.\d+\.\d+\.1:443\b|kubernetes\.default/;
const API_SERVER = /:6443\b|leader ?election lost/;
const PROXY = /^kube-proxy(?:-|$)/;
const HOST = /[a-z0-9][a-z0-9.-]*[a-z0-9]/g;

const servicesByAddress = once(
  ({ graph }) => new Map(graph.all(Service).map((service) => [service.at('spec.clusterIP').text, service])),
);

/** 'db', 'db.shop', 'db-0.db.shop.svc.cluster.local' or a cluster address. A table of workloads stands for their Services. */
function serviceAtHost(host: string, from: Resource, context: Context): Resource | undefined {
  const { graph } = context;
  const [local = '', suffix] = host.split(/\.(?=svc(?:\.|$))/);
  const labels = local.split('.');
  const [name = '', namespace = from.namespace] = suffix ? labels.slice(-2) : labels;
  const isKnown =
    (suffix !== undefined || labels.length < 3) &&
    [Service, Deployment, StatefulSet].some((kind) => graph.get(kind, name, namespace));
  return isKnown || (suffix && labels.length > 1)
    ? graph.mention(refTo(Service, name, namespace))
    : servicesByAddress(context).get(host);
}

function waitsOnServices(pod: Resource, line: LogLine, context: Context): Wait[] {
  const hosts = line.text.match(HOST) ?? [];
  return [...new Set(hosts.flatMap((host) => serviceAtHost(host, pod, context) ?? []))].flatMap((on) => {
    const { isServing, pods, finding, evidence } = backendOf(on, context);
    const why = `${pod.title} cannot reach ${on.phrase}. ${finding}`;
    // The members of a clustered application look for each other through their own Service.
    return isServing === false && !pods.includes(pod)
      ? [{ on, until: 'ready', why, evidence: [...evidence, line] }]
      : [];
  });
}

function waitsOnDns(context: Context): Wait[] {
  const servers = context.graph
    .all(Pod)
    .filter(({ name }) => /^(?:rke2-)?(?:coredns|kube-dns)-(?!.*autoscaler)/.test(name));
  const waits = waitsOnPods(servers, context, Infinity);
  return waits.length === servers.length ? waits : [];
}

function waitsOnProxy(pod: Resource, context: Context): Wait[] {
  const node = nodeOf(pod, context.graph);
  if (!node) return [];
  const proxies = context.graph.into(node, 'runs-on').filter(({ name }) => PROXY.test(name));
  const waits = waitsOnDaemons(node, PROXY, context);
  return waits.length > 0 ? waits : proxies.flatMap((proxy) => waitOnSkewed(proxy, context));
}

/** What the last words of a pod say that it cannot reach, where that is down. */
export function dependencyWaits(pod: Resource, line: LogLine, context: Context): Wait[] {
  const { text } = line;
  if (!UNREACHABLE.test(text) && !NO_DNS.test(text)) return [];
  const waits = [
    ...(NO_DNS.test(text) ? waitsOnDns(context) : waitsOnServices(pod, line, context)),
    ...(API_SERVICE.test(text) ? waitsOnProxy(pod, context) : []),
    ...(API_SERVICE.test(text) || API_SERVER.test(text) ? waitsOnApiServer(context) : []),
    ...(text.includes(':2379') && pod.namespace === 'kube-system' ? waitsOnEtcd(context) : []),
  ];
  return waits.filter(({ on }) => on !== pod).map((wait) => ({ ...wait, isGuess: true }));
}
