import { expect, test } from 'vitest';
import rule from '../../../../src/platforms/kubeadm/rules/component-rejects-settings';
import { diagnose, testRule } from '../../../support/rule-tester';
import { GAVE_UP, moved, text } from '../transcripts';

testRule(rule, {
  fires: {
    'beside a rollback': {
      given: [text(moved('kube-apiserver'), GAVE_UP, 'Error: unknown flag: --old-knob')],
      title: /kube-apiserver .* --old-knob/,
      cites: ['unknown flag', 'FATAL'],
    },
    'a removed plugin alone': {
      given: [
        text(
          'E0312 09:00:00.000000 1 run.go:74] "command failed" err="enable-admission-plugins plugin \\"PodSecurityPolicy\\" is unknown"',
        ),
      ],
      title: 'admission plugin PodSecurityPolicy',
      cites: 'is unknown',
    },
  },
  silent: { 'a typing mistake': [text('$ helm list --al', 'Error: unknown flag: --al')] },
});

test('a feature gate that a component no longer knows is found from its one line', async () => {
  const line =
    'Error: invalid argument "Old=true" for "--feature-gates" flag: unrecognized feature gate: Old';
  expect((await diagnose([text(line)])).causes[0].title).toMatch('feature gate Old');
});
