import rule from '../../../../src/platforms/kubernetes/rules/removed-api';
import { paste, testRule } from '../../../support/rule-tester';

const error = (kind, version) => [
  paste(`error: unable to recognize "app.yaml": no matches for kind "${kind}" in version "${version}"`),
];

testRule(rule, {
  fires: {
    'a lone deprecation warning': {
      given: [
        paste(
          'Warning: batch/v1beta1 CronJob is deprecated in v1.21+, unavailable in v1.25+; use batch/v1 CronJob',
        ),
      ],
      as: 'observation',
      title: 'batch/v1beta1 CronJob, which Kubernetes 1.25 removes',
      cites: 'is deprecated',
    },
    'the server’s count of old calls': {
      given: [
        paste(
          'apiserver_requested_deprecated_apis{group="batch",removed_release="1.25",resource="cronjobs",subresource="",version="v1beta1"} 1',
        ),
      ],
      as: 'observation',
      title: 'batch/v1beta1 cronjobs',
      cites: 'removed_release',
    },
    'a manifest': {
      given: error('CronJob', 'batch/v1beta1'),
      title: 'batch/v1beta1 CronJob, an API removed in Kubernetes 1.25',
      explanation: 'batch/v1',
      cites: 'no matches',
    },
    'a controller': {
      given: [
        paste(
          'E0312 09:40:00.000000 1 reflector.go:1] failed to list *v1beta1.PodDisruptionBudget: the server could not find the requested resource',
        ),
      ],
      title: 'A controller still uses policy/v1beta1',
      cites: 'failed to list',
    },
  },
  silent: {
    'a deprecation without a removal': [
      paste('Warning: v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice'),
    ],
    'a missing custom resource definition': error('Widget', 'example.com/v1beta1'),
    'a beta version reused for a new kind': error('ServiceCIDR', 'networking.k8s.io/v1beta1'),
  },
});
