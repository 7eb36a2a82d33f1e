import rule from '../../../../src/platforms/kubeadm/rules/join-failed';
import { testRule } from '../../../support/rule-tester';
import { BEGIN, text } from '../transcripts';

testRule(rule, {
  fires: {
    'etcd does not take the new member': {
      given: [
        text('[  347.68] cloud-init[1013]: error execution phase check-etcd: etcd cluster is not reachable'),
      ],
      title: 'check-etcd',
      cites: 'not reachable',
    },
  },
  silent: {
    'a phase of an upgrade': [
      text(...BEGIN, 'error execution phase addon/coredns: unable to update the DNS service'),
    ],
  },
});
