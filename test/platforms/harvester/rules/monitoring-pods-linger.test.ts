import { ago, pod } from '../../../../sample-bundles/kubernetes-objects';
import rule from '../../../../src/platforms/harvester/rules/monitoring-pods-linger';
import { testRule } from '../../../support/rule-tester';
import { FIRST, inServices, lines } from '../scenes';

const MONITORING_WAIT = 'there are still 1 pods in cattle-monitoring-system to be deleted';
const prometheus = pod(
  'cattle-monitoring-system/prometheus-0',
  { node: FIRST },
  { metadata: { deletionTimestamp: ago(170) } },
);

testRule(rule, {
  fires: {
    'a pod is terminating': {
      given: inServices([MONITORING_WAIT], prometheus),
      title: 'prometheus-0',
      cites: 'deletionTimestamp',
    },
  },
  silent: {
    'a pasted count that falls': [
      lines(
        'there are still 6 pods in cattle-monitoring-system to be deleted',
        'there are still 3 pods in cattle-monitoring-system to be deleted',
        'there are still 1 pods in cattle-monitoring-system to be deleted',
      ),
    ],
    'they went': lines(MONITORING_WAIT, 'Upgrading Logging'),
  },
});
