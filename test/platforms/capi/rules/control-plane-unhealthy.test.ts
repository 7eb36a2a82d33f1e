import { condition } from '../../../../sample-bundles/kubernetes-objects';
import controlPlaneUnhealthy from '../../../../src/platforms/capi/rules/control-plane-unhealthy';
import { paste, testRule } from '../../../support/rule-tester';
import { NEW, controlPlane, machine, old } from '../scenes';

const crashing = (type, minutes) =>
  condition(type, false, { reason: 'PodFailed', message: 'CrashLoopBackOff', minutes });

testRule(controlPlaneUnhealthy, {
  fires: {
    'etcd comes before the API server that needs it': {
      given: [
        controlPlane(),
        old,
        machine('blue-b', NEW, {
          minutes: 90,
          conditions: [crashing('APIServerPodHealthy', 80), crashing('EtcdPodHealthy', 80)],
        }),
      ],
      title: /^etcd on Machine fleet\/blue-b/,
      cites: 'CrashLoopBackOff',
    },
    "the controller's log line": {
      given: [
        paste(
          'I0312 09:00:00.000000 1 scale.go:212] "Waiting for control plane to pass preflight checks" failures="[machine blue-b reports SchedulerPodHealthy condition is false (Error, ImagePullBackOff)]"\n',
        ),
      ],
      title: /kube-scheduler on Machine blue-b .* ImagePullBackOff/,
      cites: 'preflight checks',
    },
  },
  silent: {
    'a component that restarted a minute ago': [
      controlPlane(),
      old,
      machine('blue-b', NEW, { minutes: 4, conditions: [crashing('APIServerPodHealthy', 1)] }),
    ],
  },
});
