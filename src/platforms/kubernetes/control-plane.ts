import type { Context } from '../../diagnosis/context';
import { once } from '../../diagnosis/once';
import type { Wait } from '../../diagnosis/wait';
import type { Graph } from '../../graph/graph';
import type { Resource } from '../../graph/resource';
import { formatDuration, latest, MINUTE } from '../../model/duration';
import { Lease, Pod } from '../../model/kinds';
import { refTo } from '../../model/ref';
import { waitsOnPods } from './pods';
import { waitOnSkewed } from './versions';

const LEASE_LAPSE = 10 * MINUTE;

const STATIC_PODS = ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler'];

const instancesOf = (component: string, graph: Graph): Resource[] =>
  graph.all(Pod, 'kube-system').filter(({ name }) => name.startsWith(`${component}-`));

/** Its lease is measured against those beside it, since a long collection ends well after it has read them. */
function absenceOf(component: string, { graph }: Context): Wait[] {
  const on = graph.mention(refTo(Lease, component, 'kube-system'));
  const renewed = on.at('spec.renewTime');
  const newest = latest(graph.all(Lease, 'kube-system').map((lease) => lease.at('spec.renewTime').time));
  const lapse = (newest ?? 0) - (renewed.time ?? Infinity);
  if (lapse > LEASE_LAPSE) {
    const why = `No ${component} has renewed its leader lease for ${formatDuration(lapse)}.`;
    return [{ on, until: 'leader', why, evidence: [renewed] }];
  }
  const others = STATIC_PODS.filter((name) => name !== component).map((name) => instancesOf(name, graph)[0]);
  const why = `The other static pods of the control plane are listed, and no ${component} is.`;
  return !renewed.exists && instancesOf(component, graph).length === 0 && others.every(Boolean)
    ? [{ on, until: 'leader', why, evidence: others, isGuess: true }]
    : [];
}

/** One healthy instance does all the work, so a component holds things up only when every instance is in trouble. */
function waitsOnInstances(component: string, context: Context): Wait[] {
  const pods = instancesOf(component, context.graph);
  const waits = pods.flatMap((pod) => waitsOnPods([pod], context)[0] ?? waitOnSkewed(pod, context));
  return waits.length === pods.length ? waits : [];
}

const waitsOnComponent = (component: string): ((context: Context) => Wait[]) =>
  once((context) => {
    const waits = waitsOnInstances(component, context);
    return waits.length > 0 ? waits : absenceOf(component, context);
  });

/** For a pod that has no node and no word from the scheduler. */
export const waitsOnScheduler = waitsOnComponent('kube-scheduler');

const schedulerPods = once(({ graph }) => graph.all(Pod).filter(({ name }) => name.includes('scheduler')));

/** For a pod that names a scheduler of its own, whose pods go by that name. */
export function waitsOnNamedScheduler(scheduler: string, context: Context): Wait[] {
  const pods = schedulerPods(context).filter(({ name }) => name.includes(scheduler));
  const waits = waitsOnPods(pods, context);
  return waits.length === pods.length ? waits.map((wait) => ({ ...wait, isGuess: true })) : [];
}

/** For a budget, workload or certificate request that nobody acts on. */
export const waitsOnControllerManager = waitsOnComponent('kube-controller-manager');

/** For an API server that cannot reach its store. */
export const waitsOnEtcd = once((context) => waitsOnInstances('etcd', context));

/** For a program that cannot reach the API. */
export const waitsOnApiServer = once((context) => waitsOnInstances('kube-apiserver', context));
