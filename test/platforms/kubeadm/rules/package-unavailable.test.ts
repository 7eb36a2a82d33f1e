import rule from '../../../../src/platforms/kubeadm/rules/package-unavailable';
import { aligned } from '../../../support/pasted';
import { testRule } from '../../../support/rule-tester';
import { SUCCESS, text } from '../transcripts';

const MISSING = "E: Version '1.30.1-00' for 'kubeadm' was not found";

testRule(rule, {
  fires: {
    'the node that was drained for it': {
      given: [
        text(
          MISSING,
          '$ kubectl get nodes',
          ...aligned(
            'NAME|STATUS|ROLES|AGE|VERSION',
            'cp-1|Ready|control-plane|9d|v1.30.1',
            'w1|Ready,SchedulingDisabled|<none>|9d|v1.29.4',
          ),
        ),
      ],
      cites: '1.30.1-00',
    },
    'a hold': {
      given: [text('E: Held packages were changed and -y was used without --allow-change-held-packages.')],
      title: 'on hold',
      cites: 'Held',
    },
    apt: { given: [text(MISSING)], title: 'does not offer that version', cites: '1.30.1-00' },
    dnf: { given: [text('No match for argument: kubelet-1.30.1-0')], cites: 'kubelet-1.30.1-0' },
    'the repository that was shut down, beside its result': {
      given: [
        text(
          "E: The repository 'https://apt.kubernetes.io kubernetes-xenial Release' does not have a Release file.",
          MISSING,
        ),
      ],
      title: 'has been shut down',
      cites: 'kubernetes-xenial',
    },
    'an old key': {
      given: [
        text(
          'W: GPG error: The following signatures were invalid: EXPKEYSIG 1A2B isv:kubernetes OBS Project',
        ),
      ],
      title: 'key that has expired',
      cites: 'EXPKEYSIG',
    },
  },
  silent: {
    'another package': [text("E: Version '3' for 'htop' was not found")],
    'a repository that answers': [
      text('Hit:2 https://packages.cloud.google.com/apt kubernetes-xenial InRelease'),
    ],
    'an upgrade that went through afterwards': [text(MISSING, SUCCESS)],
  },
});
