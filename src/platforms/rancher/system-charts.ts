import type { Field } from '../../graph/field';
import type { Resource } from '../../graph/resource';
import { type Ref, refTo } from '../../model/ref';
import { HelmRelease } from '../helm/kinds';

/** The charts that Rancher installs itself, at the start of a release's or a chart's name. */
export const SYSTEM_CHART = /^(?:fleet(?:-crd)?|rancher-webhook)(?=-\d|$)/;

export const systemRelease = (chart: string): Ref =>
  refTo(HelmRelease, chart, chart.startsWith('fleet') ? 'cattle-fleet-system' : 'cattle-system');

export const appStateOf = (app: Resource): Field => app.at('spec.info.status').or(app.column('STATUS'));
