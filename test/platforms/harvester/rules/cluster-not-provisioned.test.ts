import rule from '../../../../src/platforms/harvester/rules/cluster-not-provisioned';
import { testRule } from '../../../support/rule-tester';
import { CAPI_WAIT, lines } from '../scenes';

testRule(rule, {
  fires: {
    'a table of clusters alone': {
      given: [
        lines(
          '$ kubectl get clusters.cluster.x-k8s.io -A',
          'NAMESPACE     NAME    PHASE          AGE    VERSION',
          'fleet-local   local   Provisioning   210d',
        ),
      ],
      title: 'stays in Provisioning',
      cites: 'Provisioning',
    },
    'the wait line alone': {
      given: lines(CAPI_WAIT('Provisioning')),
      cites: 'Provisioning',
      confidence: 'possible',
      status: 'stuck',
    },
  },
  silent: {
    'a table with a provisioned cluster': [
      lines(
        '$ kubectl get clusters.cluster.x-k8s.io -A',
        'NAMESPACE     NAME    PHASE          AGE    VERSION',
        'fleet-local   local   Provisioned    210d',
      ),
    ],
    'it was provisioned': lines(
      CAPI_WAIT('Provisioning'),
      'CAPI cluster fleet-local/local is provisioned (current generation: 47).',
    ),
  },
});
