import { ago, event, node, pod } from '../../../../sample-bundles/kubernetes-objects';
import rule from '../../../../src/platforms/kubernetes/rules/pod-stuck-terminating';
import { paste, testRule } from '../../../support/rule-tester';
import { rollout } from '../scenes';

const terminating = (minutes, metadata = {}, fields = {}) =>
  pod(
    'shop/indexer',
    { node: 'node-b' },
    { metadata: { deletionTimestamp: ago(minutes), ...metadata }, ...fields },
  );

testRule(rule, {
  fires: {
    'a pasted head of the pod, whose other times are long before its deletion': {
      given: [
        paste(
          [
            'error when waiting for pod "feed-1" in namespace "jobs" to terminate: global timeout reached: 1m30s',
            '$ oc get pod feed-1 -o yaml | head',
            'apiVersion: v1',
            'kind: Pod',
            'metadata:',
            '  creationTimestamp: "2024-01-02T10:00:00Z"',
            '  deletionGracePeriodSeconds: 30',
            '  deletionTimestamp: "2024-03-01T10:00:00Z"',
            '  finalizers:',
            '  - example.com/flush',
            '  name: feed-1',
            '  namespace: jobs',
          ].join('\n'),
        ),
      ],
      title: 'held by finalizer example.com/flush',
      cites: 'example.com/flush',
    },
    'finalizers in a column': {
      given: [
        paste(
          [
            '$ kubectl get pods -n jobs',
            'NAME     READY   STATUS        RESTARTS   AGE',
            'feed-1   1/1     Terminating   0          9d',
            '$ kubectl get pods -n jobs -o custom-columns=NAME:.metadata.name,FINALIZERS:.metadata.finalizers',
            'NAME     FINALIZERS',
            'feed-1   [example.com/flush]',
          ].join('\n'),
        ),
      ],
      title: 'held by finalizer example.com/flush',
      cites: 'example.com/flush',
    },
    'a finalizer holds a pod that has already succeeded': {
      given: [
        rollout(),
        terminating(80, { finalizers: ['example.com/snapshot'] }, { status: { phase: 'Succeeded' } }),
      ],
      title: 'held by finalizer example.com/snapshot',
      cites: '- example.com/snapshot',
    },
    'the kubelet cannot kill it': {
      given: [
        rollout(),
        terminating(80),
        event(terminating(80), 'FailedKillPod', 'error killing pod: context deadline exceeded'),
      ],
      title: 'stuck terminating',
      cites: 'error killing pod',
    },
    'a grace period of hours': {
      given: [rollout(), terminating(-600)],
      title: 'very long grace period',
      cites: 'deletionTimestamp',
    },
    'one pasted line': {
      given: [
        paste(
          'error when waiting for pod "indexer" in namespace "shop" to terminate: global timeout reached: 1m30s',
        ),
      ],
      title: 'shop/indexer is stuck terminating',
      cites: 'when waiting for pod',
    },
  },
  silent: {
    'inside its grace period': [rollout(), terminating(-1)],
    'on a node that is down': [
      node('node-a', { version: 'v1.29.2' }),
      node('node-b', { cordonedFor: 90, silentFor: 70 }),
      terminating(60),
    ],
  },
});
