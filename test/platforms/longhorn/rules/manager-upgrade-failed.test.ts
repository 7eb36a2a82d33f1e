import rule from '../../../../src/platforms/longhorn/rules/manager-upgrade-failed';
import { paste, testRule } from '../../../support/rule-tester';
import { lines } from '../../harvester/scenes';

testRule(rule, {
  fires: {
    'its own webhook does not answer': {
      given: [
        lines(
          'level=fatal msg="Error starting webhooks: conversion webhook service is not accessible on cluster after 1m0s sec: timed out waiting for endpoint https://longhorn-conversion-webhook.longhorn-system.svc:9501/v1/healthz to be available" func=main.main.DaemonCmd.func3 file="daemon.go:94"',
        ),
      ],
      title: 'own webhook',
      cites: 'not accessible',
    },
    'objects still stored as v1beta1': {
      given: [
        lines(
          'E0304 10:00:00.000000 1 reflector.go:200] "Failed to watch" err="failed to list *v1beta2.Volume: request to convert CR from an invalid group/version: longhorn.io/v1beta1"',
        ),
      ],
      title: 'still stores v1beta1',
      cites: 'invalid group/version',
    },
    'a skipped minor version': {
      given: paste(
        'level=fatal msg="Error starting manager: failed to upgrade since upgrading from v1.4.4 to v1.6.2 for minor version is not supported"',
      ),
      title: 'not supported',
      cites: 'minor version',
      status: 'failed',
    },
    'the eviction panic': {
      given: paste(
        'panic: runtime error\ngithub.com/longhorn/longhorn-manager/controller.(*NodeController).syncBackingImageEvictionRequested(0xc0, 0xc1)',
      ),
      explanation: 'fixed in v1.8.1',
      cites: 'syncBackingImage',
    },
    'a stored v1beta1': {
      given: paste(
        'Error: UPGRADE FAILED: CustomResourceDefinition.apiextensions.k8s.io "volumes.longhorn.io" is invalid: status.storedVersions[0]: Invalid value: "v1beta1": must appear in spec.versions',
      ),
      title: 'volumes.longhorn.io',
      cites: 'storedVersions',
    },
    'a migration that fails, without the fatal line after it': {
      given: paste('level=error msg="Upgrade failed: upgrade resources failed: no such setting"'),
      title: 'no such setting',
      cites: 'Upgrade failed',
    },
  },
  silent: {
    "another operator's stored version": [
      lines(
        'E0304 10:00:00.000000 1 reflector.go:200] "Failed to watch" err="failed to list *v1beta2.Volume: request to convert CR from an invalid group/version: example.test/v1beta1"',
      ),
    ],
    "another program's manager": paste(
      'level=fatal msg="Error starting manager: listen tcp :8080: address already in use"',
    ),
  },
});
