import { node } from '../../../../sample-bundles/kubernetes-objects';
import rule from '../../../../src/platforms/kubeadm/rules/kubelet-wont-start';
import { testRule } from '../../../support/rule-tester';
import { journal, NEW, OLD, text } from '../transcripts';

const BAD_FLAG =
  'E0312 09:30:00.000000 7 run.go:74] "command failed" err="failed to parse kubelet flag: unknown flag: --container-runtime"';

testRule(rule, {
  fires: {
    'a removed flag on a silent node': {
      given: [
        node('w1', { cordonedFor: 90, silentFor: 60, version: OLD }),
        node('w2', { version: NEW }),
        journal(BAD_FLAG),
      ],
      title: /w1 .* removed flag --container-runtime$/,
      cites: 'unknown flag',
    },
    'swap, from one line': {
      given: [text('failed to run Kubelet: running with swap on is not supported, please disable swap!')],
      title: 'swap is on',
      cites: 'swap on',
    },
  },
  silent: {
    'a deprecated flag': [journal('Flag --container-runtime has been deprecated')],
    'a loop that ended': [
      journal(BAD_FLAG, 'I0312 09:30:01.000000 7 kubelet.go:2321] "Starting kubelet main sync loop"'),
    ],
  },
});
