import { expect, test } from 'vitest';
import { diagnose } from '../../support/rule-tester';
import { BEGIN, SUCCESS, text } from './transcripts';

test('a version refusal is put down to skew', async () => {
  const { upgrade, causes } = await diagnose([
    text(
      ...BEGIN,
      '\t- Specified version to upgrade to "v1.31.0" is too high; kubeadm can upgrade only 1 minor version at a time',
    ),
  ]);
  expect([upgrade.status, causes[0].rule]).toEqual(['blocked', 'kubernetes/version-skew']);
});

test('an error of no known form is quoted', async () => {
  const { causes } = await diagnose([
    text(
      ...BEGIN,
      'the moon is in the wrong phase',
      'To see the stack trace of this error execute with --v=5 or higher',
    ),
  ]);
  expect(causes[0].title).toMatch('the moon is in the wrong phase');
});

test('a run that stops is quoted at its last wait, unless that component came up', async () => {
  const moving =
    '[upgrade/staticpods] Moving new manifest to "/etc/kubernetes/manifests/etcd.yaml" and backing up';
  const done = '[upgrade/staticpods] Component "etcd" upgraded successfully!';
  expect((await diagnose([text(...BEGIN, moving)])).causes[0].title).toMatch('restart the etcd static pod');
  expect((await diagnose([text(...BEGIN, moving, done)])).causes).toEqual([]);
});

test('a run that ends in a bare error is quoted, and one that ends in a warning is not', async () => {
  expect((await diagnose([text(...BEGIN, 'context deadline exceeded')])).causes[0].title).toMatch(
    'deadline exceeded',
  );
  const warning = 'W0312 09:00:00.000000 7 version.go:104] could not fetch a version from the internet';
  expect((await diagnose([text(...BEGIN, warning)])).causes).toEqual([]);
});

test('a run that shows only the hashes of a static pod waits for that one', async () => {
  const hash = 'Static pod: kube-scheduler-cp-1 hash: 1a1b';
  expect((await diagnose([text(...BEGIN, hash, hash)])).causes[0].title).toMatch(
    'the kube-scheduler static pod',
  );
  expect((await diagnose([text(...BEGIN, hash, SUCCESS)])).causes).toEqual([]);
});

test('a configuration in an old format is taken for an upgrade, unless the command was another', async () => {
  const error = [
    'your configuration file uses an old API spec: "kubeadm.k8s.io/v1beta2"',
    'To see the stack trace of this error execute with --v=5 or higher',
  ];
  expect((await diagnose([text(...error)])).causes[0].title).toMatch('old API spec');
  expect((await diagnose([text('$ kubeadm init', ...error)])).causes).toEqual([]);
});
